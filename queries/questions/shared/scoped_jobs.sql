-- One row is a job of the cluster, with whether it matches the filters and lies in the period.
-- --cause and --node choose a job by its latest run, and each run by itself.
select
    jobs.*,
    (filters.user_name is null or jobs.user_name is not distinct from filters.user_name)
    and (filters.account is null or jobs.account is not distinct from filters.account)
    and (filters.partition is null or coalesce(filters.partition in string_split(jobs.partition, ','), false))
        as is_of_selected_work,
    is_of_selected_work
    and (filters.of_cause is null or coalesce(filters.of_cause in (jobs.cause, jobs.hidden_failure), false))
    and (filters.on_nodes is null or asked_host_lists.nodes is not null) as is_selected,
    coalesce(
        jobs.last_time >= timeframe.start_time and jobs.last_time < timeframe.end_time, timeframe.is_everything
    ) as in_period,
    is_failure(jobs.cause, jobs.owner) or (filters.with_cancelled and jobs.cause = 'cancelled') as is_failure,
    -- All tasks of an array count as one submission.
    hash(jobs.cluster, coalesce(jobs.parent_id::varchar, jobs.job_key)) as submission
from jobs
cross join filters
cross join timeframe
left join asked_host_lists on jobs.nodes = asked_host_lists.nodes
where filters.cluster is null or jobs.cluster = filters.cluster
