-- One row is one node of a run that ended in the period.
with period_lists as (
    select list(distinct nodes) from scoped_runs
    where in_period
)

select
    hosts.node,
    scoped_runs.* exclude (nodes, account, partition, wall_hours, cost, in_period),
    hosts.node != hosts.nodes as is_multi_node
from scoped_runs
inner join hosts_in((select * from period_lists)) as hosts on scoped_runs.nodes = hosts.nodes
where scoped_runs.in_period
