-- One row is one node of a run that ended in the period. With --node, only those nodes.
with period_lists as (
    select list(distinct nodes) from scoped_runs
    where in_period
)

select
    hosts.node,
    scoped_runs.* exclude (nodes, account, partition, wall_hours, cost, in_period)
from scoped_runs
inner join hosts_in((select * from period_lists)) as hosts on scoped_runs.nodes = hosts.nodes
cross join filters
where scoped_runs.in_period and (filters.on_nodes is null or list_contains(filters.on_nodes, hosts.node))
