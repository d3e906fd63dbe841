-- The jobs that failed, the costliest first.
-- One row is one job. Its hours are those of all its failed runs in the period.
select
    scoped_jobs.job_id,
    scoped_jobs.job_name,
    scoped_jobs.user_name,
    scoped_jobs.cause,
    scoped_jobs.confidence,
    scoped_jobs.owner,
    scoped_jobs.last_time as end_time,
    round(job_losses.cpu_hours, 2) as cpu_hours,
    round(job_losses.gpu_hours, 2) as gpu_hours,
    scoped_jobs.summary,
    scoped_jobs.cluster
from scoped_jobs
inner join job_losses on scoped_jobs.job_key = job_losses.job_key
where scoped_jobs.in_period and scoped_jobs.is_failure
order by job_losses.cost desc, scoped_jobs.job_key asc
