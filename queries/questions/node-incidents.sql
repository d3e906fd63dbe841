-- Trouble on nodes: why, for how long, after which job, which jobs suffered, and which nodes are still out.
-- One row is one incident that overlaps the period. A node is still out if it was neither seen to return nor ran a job
-- since. With --user or --account, only the incidents that hit those jobs are shown, and nobody else's job is named.
with incidents as materialized (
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

host_lists as (
    select list(distinct attempts.nodes)
    from attempts
    where attempts.start_time > (
        select min(incidents.start_time) from incidents
        where incidents.end_time is null
    )
),

-- Jobs that are still running show that a node is back, too.
next_starts as (
    select
        incidents.incident,
        min(attempts.start_time) as next_start
    from attempts
    inner join hosts_in((select * from host_lists)) as hosts on attempts.nodes = hosts.nodes
    inner join incidents on hosts.node = incidents.node and attempts.cluster is not distinct from incidents.cluster
    where incidents.end_time is null and attempts.start_time > incidents.start_time + interval 1 minute
    group by incidents.incident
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
        coalesce(incidents.end_time, next_starts.next_start) as back_time,
        coalesce(incidents.took_node_out, false) and coalesce(back_time > incidents.period_end, true) as is_out,
        case when incidents.shows_all or scoped_jobs.is_selected then incidents.job_id end as own_job_id,
        incidents.node in (
            select node_runs.node from node_runs
            where node_runs.is_selected
        ) as ran_selected_jobs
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
            then round(epoch(coalesce(back_time, horizon) - start_time) / 3600, 4)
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
