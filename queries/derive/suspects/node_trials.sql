-- One row is a run whose ending says something about its nodes.
-- Reads: derived.runs, outage_runs, found_outages
-- View.
select
    runs.job_key,
    runs.attempt,
    runs.cluster,
    runs.nodes,
    runs.failed_node,
    runs.cause,
    runs.cpu_hours,
    runs.gpu_hours,
    coalesce(runs.end_time, runs.start_time) as end_time,
    runs.cause != 'success' as is_failure,
    coalesce((tick(coalesce(runs.end_time, runs.start_time), 1440) + 3) // 7, 0) as week,  -- from a Monday
    coalesce(runs.submit_time, runs.start_time)::date as batch_day,
    hash(runs.cluster, runs.user_name) as person,
    contains(runs.nodes, '[') or contains(runs.nodes, ',') as is_multi_node,
    runs.job_name
from derived.runs
-- An outage on only a few nodes may be a bad node that fails each job as it starts.
anti join (
    select outage_runs.* from outage_runs
    inner join found_outages using (outage_key)
    where found_outages.nodes >= 4
) as lost
    on runs.job_key = lost.job_key and runs.attempt = lost.attempt
where
    runs.user_name is not null and runs.nodes is not null
    -- Leave out endings that a person or a policy chose, and node failures, which node_incidents already shows.
    and runs.cause not in ('running', 'cancelled', 'preempted', 'deadline', 'node_failure')
