-- Where the configuration does not match a node, another copy of itself, or the saved state.
-- One row is one kind of mismatch on one node, the latest first. `node` is null where it concerns a daemon.
with mismatches as (
    select
        cluster,
        coalesce(hosts, node) as node,
        source,
        time,
        rule,
        fill(summary, line_fields(topic_lines)) as mismatch
    from topic_lines
    where topic = 'mismatch'
    union all by name
    select
        node_incidents.cluster,
        node_incidents.node,
        node_incidents.start_time as time,
        node_incidents.reason as mismatch
    from node_incidents
    cross join filters
    where
        node_incidents.kind = 'low_resources'
        and coalesce(filters.user_name, filters.account, filters.partition, filters.of_cause) is null
        and (filters.cluster is null or node_incidents.cluster = filters.cluster)
)

select
    mismatches.node,
    arg_max(mismatches.mismatch, (mismatches.time, mismatches.mismatch)) as mismatch,
    count(*) as times,
    min(mismatches.time) as start_time,
    max(mismatches.time) as end_time,
    max(mismatches.source) as source,
    mismatches.cluster
from mismatches
cross join filters
cross join timeframe
where
    coalesce(mismatches.time >= timeframe.start_time and mismatches.time < timeframe.end_time, timeframe.is_everything)
    and (filters.on_nodes is null or list_contains(filters.on_nodes, mismatches.node))
group by mismatches.cluster, mismatches.node, mismatches.rule
order by max(mismatches.time) desc, mismatches.node asc, mismatches.rule asc
