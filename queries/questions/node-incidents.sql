-- Trouble on nodes: why, for how long, after which job, which jobs suffered, and which nodes are still out.
-- One row is one incident that overlaps the period. A node is still out if it was neither seen to return nor ran a job
-- since. With --user or --account, only the incidents that hit those jobs are shown, and nobody else's job is named.
-- `known_until` is set where the configuration marks the node as known.
with incidents as materialized (
    select
        node_incidents.*,
        filters.user_name is null and filters.account is null as shows_all,
        filters.partition is null as is_any_partition,
        filters.of_cause is null as is_any_cause,
        timeframe.bulk_end as horizon,
        timeframe.end_time as period_end,
        timeframe.start_time as period_start,
        row_number() over () as incident
    from node_incidents
    cross join filters
    cross join timeframe
    where
        (filters.cluster is null or node_incidents.cluster = filters.cluster)
        and (filters.on_nodes is null or list_contains(filters.on_nodes, node_incidents.node))
        and coalesce(node_incidents.start_time < timeframe.end_time, true)
        and coalesce(node_incidents.end_time >= timeframe.start_time, true)
),

-- A failed run that is not its user's fault is put down to the incident on its node that is nearest to its end.
casualties as (
    select
        incidents.incident,
        node_runs.job_id
    from incidents
    inner join node_runs on incidents.node = node_runs.node and incidents.cluster is not distinct from node_runs.cluster
    where
        node_runs.is_selected
        and node_runs.is_failure
        and node_runs.cause != 'oom'
        and (node_runs.owner = 'cluster' or (node_runs.owner = 'unknown' and incidents.kind != 'admin'))
        and epoch(node_runs.ended - incidents.start_time) between -300 and 900
    qualify row_number() over (
        partition by node_runs.job_key, node_runs.attempt, node_runs.node
        order by abs(epoch(node_runs.ended - incidents.start_time)), incidents.kind
    ) = 1
),

aftermath as (
    select
        incident,
        list(distinct job_id order by job_id) as victims
    from casualties
    group by incident
),

described as (
    select
        incidents.*,
        aftermath.victims,
        incidents.end_time as back_time,
        known_nodes.known_until,
        coalesce(incidents.took_node_out, false) and coalesce(back_time > incidents.period_end, true) as is_out,
        case when incidents.shows_all or scoped_jobs.is_selected then incidents.job_id end as own_job_id,
        incidents.node in (
            select node_runs.node from node_runs
            where node_runs.is_selected
        ) as ran_selected_jobs
    from incidents
    left join aftermath on incidents.incident = aftermath.incident
    left join known_nodes on incidents.node = known_nodes.node
    left join scoped_jobs on incidents.job_key = scoped_jobs.job_key
)

select
    node,
    kind,
    case when shows_all then reason end as reason,
    start_time,
    end_time,
    case
        when took_node_out and start_time <= coalesce(back_time, horizon)
            then round(epoch(coalesce(back_time, horizon) - start_time) / 3600, 4)
    end as hours_out,
    is_out as still_out,
    own_job_id as job_id,
    coalesce(len(victims), 0) as jobs_hit,
    array_to_string(victims, ',') as job_ids,
    cluster,
    known_until
from described
where
    (is_out or coalesce(start_time >= period_start, true) or (took_node_out and back_time >= period_start))
    and if(shows_all, is_any_partition or ran_selected_jobs, victims is not null or own_job_id is not null)
    and (is_any_cause or victims is not null)
order by is_out desc, jobs_hit desc, start_time desc, node asc, kind asc
