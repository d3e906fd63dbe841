-- Node failures per 1,000 node-days, the figure by which clusters can be compared.
-- One row is one kind of incident, after a first row for all of them. Drains by an administrator are not failures.
-- Node-days are the nodes that ran a job or had an incident, times the days of the period.
with failures as (
    select
        node_incidents.cluster,
        node_incidents.node,
        node_incidents.kind
    from node_incidents
    cross join filters
    cross join timeframe
    where
        (filters.cluster is null or node_incidents.cluster = filters.cluster)
        and node_incidents.start_time >= timeframe.bulk_start and node_incidents.start_time < timeframe.bulk_end
        and node_incidents.kind != 'admin'
        and (filters.on_nodes is null or list_contains(filters.on_nodes, node_incidents.node))
        and (
            coalesce(filters.user_name, filters.account, filters.partition, filters.of_cause) is null
            or node_incidents.node in (
                select node_runs.node from node_runs
                where node_runs.is_selected
            )
        )
),

fleet as (
    select
        cluster,
        node
    from node_runs
    where is_selected
    union
    select
        cluster,
        node
    from failures
),

exposure as (
    select count(*) * any_value(epoch(timeframe.bulk_end - timeframe.bulk_start)) / 86400 as node_days
    from fleet
    cross join timeframe
),

counts as (
    select
        coalesce(failures.kind, 'all') as kind,
        count(*) as incidents,
        count(distinct hash(failures.cluster, failures.node)) as nodes
    from failures
    group by rollup (failures.kind)
)

select
    counts.*,
    round(exposure.node_days, 1) as node_days,
    round(1000 * counts.incidents / exposure.node_days, 2) as per_1000_node_days
from counts
cross join exposure
where exposure.node_days > 0
order by counts.kind != 'all', counts.incidents desc, counts.kind asc
