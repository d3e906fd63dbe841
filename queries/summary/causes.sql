-- One row is one cause with its jobs: failures first, the commonest on top.
select
    cause,
    owner,
    count(*) as jobs,
    sum(cpu_hours) as cpu_hours,
    sum(gpu_hours) as gpu_hours,
    arg_max(job_id, (coalesce(cpu_hours, 0), job_key)) as example
from jobs
group by cause, owner
order by owner is null asc, jobs desc, cause asc, owner asc
