-- One row is one cause with its jobs: failures first, the commonest on top. Hours are those of runs with that cause.
with of_jobs as (
    select
        cause,
        owner,
        count(*) as jobs,
        count(hidden_failure) as hidden_failures,
        arg_max(job_id, (coalesce(cpu_hours, 0), job_key)) as example
    from jobs
    group by cause, owner
),

of_runs as (
    select
        cause,
        owner,
        sum(cpu_hours) as cpu_hours,
        sum(gpu_hours) as gpu_hours,
        count(*) filter (cpu_hours is null and elapsed_seconds is distinct from 0) as unsized_runs
    from attempts
    where owner is not null
    group by cause, owner
)

select
    *,
    is_failure(cause, owner) as is_failure
from of_jobs
left join of_runs using (cause, owner)
order by owner is null asc, jobs desc, cause asc, owner asc
