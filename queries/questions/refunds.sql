-- Runs that the cluster broke, with the hours to give back.
-- One row is one run, so a job that was requeued and then finished is here too.
-- A run with an `outage_key` or a `suspect_node` may be here only because of what happened to other jobs.
select
    job_id,
    attempt,
    user_name,
    account,
    job_name,
    cause,
    nodes,
    ended as end_time,
    round(cpu_hours, 2) as cpu_hours,
    round(gpu_hours, 2) as gpu_hours,
    cluster,
    confidence,
    outage_key,
    suspect_node
from scoped_runs
where is_selected and in_period and is_failure and owner = 'cluster'
order by cost desc, job_key asc, attempt asc
