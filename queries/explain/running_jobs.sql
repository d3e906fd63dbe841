-- One row is a job of a waiting subject's user that was listed as running at about the same time.
-- Empty without: facts.queue_settings
with listings as (
    select
        cluster_id,
        job_id,
        max(seen_time) as seen_time
    from facts.job_records
    where seen_time is not null
    group by all
)

select
    subjects.job_key,
    jobs.job_id,
    jobs.job_name,
    jobs.account,
    jobs.partition,
    jobs.qos,
    jobs.cpus,
    jobs.gpus,
    jobs.gpu_type,
    jobs.billing,
    jobs.node_count,
    jobs.memory_bytes,
    jobs.limit_seconds,
    jobs.start_time + to_seconds(jobs.limit_seconds) as latest_end
from subjects
inner join jobs on subjects.user_name = jobs.user_name and subjects.cluster is not distinct from jobs.cluster
inner join listings as own on subjects.cluster_id = own.cluster_id and subjects.job_id = own.job_id
inner join listings as others on subjects.cluster_id = others.cluster_id and jobs.job_id = others.job_id
where
    subjects.pending_reason is not null and jobs.state = 'RUNNING'
    and abs(seconds_between(others.seen_time, own.seen_time)) <= 3600
order by latest_end, jobs.job_id
