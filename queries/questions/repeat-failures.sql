-- The same work failing the same way again and again, worst first.
-- One row is one user's job name and cause. A busy user's everyday failures are left out: the work must fail this way
-- most of the time, or ten submissions in a row. An array is one submission.
with ended_jobs as (
    select
        *,
        count(*) over (partition by cluster, user_name, job_name) as work_jobs,
        -- Constant along an unbroken series of one cause.
        row_number() over (partition by cluster, user_name, job_name order by last_time, job_key)
        - row_number() over (partition by cluster, user_name, job_name, cause order by last_time, job_key) as streak
    from scoped_jobs
    where
        is_selected and in_period and (is_failure or cause = 'success')
        and coalesce(user_name, job_name) is not null
),

failures as (
    select
        ended_jobs.*,
        job_losses.cpu_hours as lost_cpu_hours,
        job_losses.gpu_hours as lost_gpu_hours,
        count(distinct ended_jobs.submission) over (
            partition by
                ended_jobs.cluster, ended_jobs.user_name, ended_jobs.job_name, ended_jobs.cause, ended_jobs.streak
        ) as streak_submissions
    from ended_jobs
    inner join job_losses on ended_jobs.job_key = job_losses.job_key
    where ended_jobs.is_failure
)

select
    user_name,
    job_name,
    cause,
    count(*) as jobs,
    count(distinct submission) as submissions,
    max(work_jobs) as of_jobs,
    round(sum(lost_cpu_hours), 1) as cpu_hours,
    round(sum(lost_gpu_hours), 1) as gpu_hours,
    min(last_time) as start_time,
    max(last_time) as end_time,
    arg_max(job_id, (last_time, job_id)) as job_id,
    cluster
from failures
group by cluster, user_name, job_name, cause
having
    max(streak_submissions) >= 10
    or (submissions >= 5 and jobs >= 0.5 * of_jobs)
    or ((submissions >= 3 or jobs >= 20) and jobs >= 0.9 * of_jobs)
order by submissions desc, jobs desc, user_name asc, job_name asc, cause asc
