-- One row is a cluster, cause, owner and partition, with the jobs that failed and the time that failed runs took.
with losses as (
    select
        cluster,
        cause,
        owner,
        partition,
        last_time as ended,
        1 as jobs,
        0.0::double as cpu_hours,
        0.0::double as gpu_hours
    from jobs
    where failed
    union all
    select
        jobs.cluster,
        attempts.cause,
        attempts.owner,
        jobs.partition,
        coalesce(attempts.end_time, jobs.last_time),
        0,
        coalesce(attempts.cpu_hours, 0),
        coalesce(attempts.gpu_hours, 0)
    from attempts
    inner join jobs on attempts.job_key = jobs.job_key
    where is_failure(attempts.cause, attempts.owner)
),

dated as (
    select
        *,
        coalesce(ended > $now::timestamp - interval 1 day, false)::integer as is_recent
    from losses
)

select
    cluster,
    cause,
    owner,
    partition,
    sum(jobs) as failed_jobs,
    sum(cpu_hours) * 3600 as lost_cpu_seconds,
    sum(gpu_hours) * 3600 as lost_gpu_seconds,
    sum(jobs * is_recent) as recent_failed_jobs,
    sum(cpu_hours * is_recent) * 3600 as recent_lost_cpu_seconds,
    sum(gpu_hours * is_recent) * 3600 as recent_lost_gpu_seconds
from dated
group by cluster, cause, owner, partition
