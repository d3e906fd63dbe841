-- One row is a waiting subject, with the nodes that are out of service: of those that its reason names, else of all.
with waiting as (
    select
        job_key,
        cluster,
        nullif(regexp_extract(pending_reason, 'UnavailableNodes: ?([^ )]+)', 1), '') as hosts,
        expand_hosts(hosts) as named_nodes
    from subjects
    where pending_reason is not null
),

out_now as (
    select
        cluster,
        node,
        concat(node, ' (' || arg_max(reason, start_time) || ')') as node_and_reason
    from derived.node_incidents
    where end_time is null and took_node_out
    group by cluster, node
)

select
    waiting.job_key,
    waiting.hosts,
    count(out_now.node) as count,
    arg_min(out_now.node_and_reason, out_now.node, 5) as first_few
from waiting
left join out_now
    on
        waiting.cluster is not distinct from out_now.cluster
        and coalesce(list_contains(waiting.named_nodes, out_now.node), true)
group by waiting.job_key, waiting.hosts
