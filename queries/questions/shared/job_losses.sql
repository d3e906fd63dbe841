-- One row is a selected job that failed or had a failed run in the period, with the hours lost over all its runs.
select
    job_key,
    sum(cpu_hours) as cpu_hours,
    sum(gpu_hours) as gpu_hours,
    sum(cost) as cost
from losses
where in_period
group by job_key
