-- Nodes that fail jobs more than the same work fails elsewhere, with a ready --exclude list.
-- One row is one node. It is judged on the stored history and all users' jobs, and shown if it failed a selected job in
-- the period. The figures are for the weeks in which it did badly, `start_time` to `end_time`. `expected` is how many
-- of its jobs would have failed elsewhere, and `chance` bounds the probability that any node looks this bad by luck.
with suspects as (
    select suspects.*
    from derived.suspect_nodes as suspects
    where
        exists (
            select 1 from node_runs
            where
                node_runs.node = suspects.node and node_runs.cluster is not distinct from suspects.cluster
                and node_runs.is_selected and node_runs.is_failure
                and node_runs.cause not in ('cancelled', 'preempted', 'deadline', 'node_failure')
                and node_runs.ended between suspects.start_time and suspects.end_time is not false
        )
    qualify row_number() over (partition by suspects.cluster, suspects.node order by suspects.end_time desc) = 1
)

select
    node,
    jobs,
    failures,
    expected,
    users,
    chance,
    cpu_hours,
    gpu_hours,
    '--exclude=' || list_aggregate(list_sort(list(node) over (partition by cluster)), 'string_agg', ',')
        as exclude_option,
    cluster,
    start_time,
    end_time
from suspects
order by chance asc, node asc
