-- One row is a run's host list that has a node of --node. Without that option there are none.
with host_lists as (
    select list(distinct attempts.nodes)
    from attempts
    where (select filters.on_nodes from filters) is not null
)

select distinct hosts.nodes
from hosts_in((select * from host_lists)) as hosts
where hosts.node in (select unnest(filters.on_nodes) from filters)
