-- Trouble on nodes: why, for how long, after which job, which jobs suffered, and which nodes are still out.
-- One row is one incident that touches the period. A node is still out if it was neither seen to return nor ran a job
-- since. With --user or --account, only the incidents that hit those jobs are shown, and nobody else's job is named.
with incidents as (
    select
        node_incidents.*,
        filters.user_name is null and filters.account is null as shows_all,
        filters.partition is null as is_any_partition,
        timeframe.bulk_end as horizon,
        timeframe.end_time as period_end,
        timeframe.start_time as period_start,
        row_number() over () as incident
    from node_incidents
    cross join filters
    cross join timeframe
    where
        (filters.cluster is null or node_incidents.cluster = filters.cluster)
        and coalesce(node_incidents.start_time < timeframe.end_time, true)
        and coalesce(node_incidents.end_time >= timeframe.start_time, true)
),

open_nodes as (
    select distinct node from incidents
    where end_time is null
),

-- Jobs that are still running show that a node is back, too.
next_starts as (
    select
        incidents.incident,
        min(attempts.start_time) as next_start
    from attempts
    inner join (
        select
            host_lists.nodes,
            unnest(expand_hosts(host_lists.nodes)) as node
        from (select distinct attempts.nodes from attempts where exists (select * from open_nodes)) as host_lists
    ) as hosts on attempts.nodes = hosts.nodes
    inner join incidents on hosts.node = incidents.node and attempts.cluster is not distinct from incidents.cluster
    where incidents.end_time is null and attempts.start_time > incidents.start_time + interval 1 minute
    group by incidents.incident
),

aftermath as (
    select
        incidents.incident,
        list(distinct node_runs.job_id order by node_runs.job_id) filter (
            node_runs.is_failure and node_runs.owner in ('cluster', 'unknown')
            and node_runs.ended between incidents.start_time - interval 5 minutes
            and incidents.start_time + interval 15 minutes
        ) as victims
    from incidents
    inner join node_runs on incidents.node = node_runs.node and incidents.cluster is not distinct from node_runs.cluster
    where node_runs.is_selected
    group by incidents.incident
),

described as (
    select
        incidents.*,
        aftermath.victims,
        coalesce(incidents.end_time, next_starts.next_start) as back_time,
        coalesce(incidents.took_node_out, false) and coalesce(back_time > incidents.period_end, true) as is_out,
        case when incidents.shows_all or scoped_jobs.is_selected then incidents.job_id end as own_job_id,
        aftermath.incident is not null as ran_selected_jobs
    from incidents
    left join aftermath on incidents.incident = aftermath.incident
    left join next_starts on incidents.incident = next_starts.incident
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
            then round(epoch(coalesce(back_time, horizon) - start_time) / 3600, 2)
    end as hours_out,
    is_out as still_out,
    own_job_id as job_id,
    coalesce(len(victims), 0) as jobs_hit,
    array_to_string(victims, ',') as job_ids,
    cluster
from described
where
    (is_out or coalesce(start_time >= period_start, true) or (took_node_out and back_time >= period_start))
    and if(shows_all, is_any_partition or ran_selected_jobs, victims is not null or own_job_id is not null)
order by is_out desc, jobs_hit desc, start_time desc, node asc, kind asc
