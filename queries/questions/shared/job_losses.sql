-- One row is a selected job that lost something in the period, over all its runs.
select
    job_key,
    sum(cpu_hours) as cpu_hours,
    sum(gpu_hours) as gpu_hours,
    sum(cost) as cost
from losses
where in_period
group by job_key
