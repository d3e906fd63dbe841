-- How long a job of each size runs, on average, before the cluster breaks it.
-- One row is the runs on up to `up_to_nodes` nodes, and on more than half as many. `hours_between` is their wall time
-- over the runs that the cluster broke; with few of those it is rough. `projected_hours` is what all sizes together
-- predict, if each node is as likely to break a run: twice the nodes, half the time.
with runs as (
    select
        count_hosts(nodes) as node_count,
        sum(wall_hours) as wall_hours,
        count(*) as runs,
        count(*) filter (is_failure and owner = 'cluster') as failures
    from scoped_runs
    where is_selected and in_period and nodes is not null and wall_hours > 0
    group by nodes
),

sizes as (
    select
        (2 ^ ceil(log2(node_count)))::bigint as up_to_nodes,
        sum(runs)::bigint as runs,
        sum(failures)::bigint as failures,
        sum(wall_hours) as wall_hours,
        sum(wall_hours * node_count) as node_hours
    from runs
    where node_count between 1 and 100000
    group by up_to_nodes
)

select
    up_to_nodes,
    runs,
    failures,
    round(wall_hours, 1) as wall_hours,
    round(sizes.wall_hours / nullif(failures, 0), 1) as hours_between,
    round(sum(node_hours) over () / nullif(sum(failures) over (), 0) * sizes.wall_hours / node_hours, 1)
        as projected_hours
from sizes
order by up_to_nodes
