-- One row is one node of a run that ended in the period.
with host_lists as (
    select nodes
    from scoped_runs
    where in_period and nodes is not null
)

select
    hosts.node,
    scoped_runs.* exclude (nodes, account, partition, wall_hours, cost, in_period),
    hosts.node != hosts.nodes as is_multi_node
from scoped_runs
inner join hosts_in('host_lists') as hosts on scoped_runs.nodes = hosts.nodes
where scoped_runs.in_period
