-- One row is a run that has ended. A requeued job's earlier runs belong to the period in which they ended.
select
    attempts.job_key,
    attempts.cluster,
    attempts.job_id,
    attempts.attempt,
    attempts.cause,
    attempts.owner,
    attempts.confidence,
    attempts.outage_key,
    attempts.suspect_node,
    attempts.nodes,
    attempts.start_time,
    attempts.cpu_hours,
    attempts.gpu_hours,
    scoped_jobs.job_name,
    scoped_jobs.user_name,
    scoped_jobs.account,
    scoped_jobs.partition,
    scoped_jobs.submit_time,
    scoped_jobs.is_of_selected_work
    and (filters.of_cause is null or attempts.cause = filters.of_cause)
    and (filters.on_nodes is null or asked_host_lists.nodes is not null) as is_selected,
    attempts.elapsed_seconds / 3600 as wall_hours,
    coalesce(attempts.end_time, scoped_jobs.last_time) as ended,
    coalesce(ended >= timeframe.start_time and ended < timeframe.end_time, timeframe.is_everything) as in_period,
    is_failure(attempts.cause, attempts.owner) or (filters.with_cancelled and attempts.cause = 'cancelled')
        as is_failure,
    -- A run of unknown size counts as one CPU.
    weighted_hours(coalesce(attempts.cpu_hours, wall_hours), attempts.gpu_hours) as cost
from attempts
inner join scoped_jobs on attempts.job_key = scoped_jobs.job_key
cross join filters
cross join timeframe
left join asked_host_lists on attempts.nodes = asked_host_lists.nodes
where attempts.cause not in ('running', 'pending')
