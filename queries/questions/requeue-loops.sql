-- Jobs that were started again and again without getting anywhere.
-- One row is one job with three or more failed runs in the period. `cause` ended most of them.
with loops as (
    select
        job_key,
        count(*) as runs,
        mode(cause order by cause) as cause,
        count(distinct nodes) as placements,
        round(sum(cpu_hours), 2) as cpu_hours,
        round(sum(gpu_hours), 2) as gpu_hours
    from scoped_runs
    where is_selected and in_period and is_failure
    group by job_key
    having count(*) >= 3
)

select
    scoped_jobs.job_id,
    scoped_jobs.user_name,
    scoped_jobs.job_name,
    loops.* exclude (job_key),
    scoped_jobs.state,
    scoped_jobs.state in ('PENDING', 'RUNNING', 'REQUEUED') as is_going_on,
    scoped_jobs.cluster
from loops
inner join scoped_jobs on loops.job_key = scoped_jobs.job_key
order by loops.runs desc, loops.job_key asc
