-- Nodes that fail jobs more than the same work fails elsewhere, with a ready --exclude list.
-- One row is one node. `expected` is how many of its jobs would have failed on other nodes, and `chance` bounds the
-- probability that any of the nodes tested looks this bad by luck. All users' jobs are evidence, whatever the filters.
with candidates as (
    select
        *,
        nodes_tested * exp(-least(evidence, 200)) as chance
    from node_scores
    where chance < 0.05 and seen_rate >= 1.5 * due_rate and worse_off_users >= 3
),

-- A run on several candidates counts only against the worst, so that a node is not blamed for sharing a bad one's jobs.
failed_runs as (
    select
        candidates.cluster,
        candidates.node,
        node_runs.is_selected,
        node_runs.cpu_hours,
        node_runs.gpu_hours
    from node_runs
    inner join candidates
        on node_runs.node = candidates.node and node_runs.cluster is not distinct from candidates.cluster
    where node_runs.is_failure and node_runs.cause not in ('cancelled', 'preempted', 'deadline', 'node_failure')
    qualify
        rank() over (partition by node_runs.job_key, node_runs.attempt order by round(candidates.evidence, 6) desc) = 1
),

blame as (
    select
        cluster,
        node,
        count(*) as own_failures,
        sum(cpu_hours) as cpu_hours,
        sum(gpu_hours) as gpu_hours
    from failed_runs
    group by cluster, node
    having bool_or(is_selected)
)

select
    candidates.node,
    candidates.jobs,
    candidates.failures,
    round(candidates.expected, 1) as expected,
    candidates.users,
    printf('%.1e', candidates.chance)::double as chance,
    -- The share of the lost hours that the excess failures account for.
    round(blame.cpu_hours * greatest(0, 1 - candidates.expected / candidates.failures), 1) as cpu_hours,
    round(blame.gpu_hours * greatest(0, 1 - candidates.expected / candidates.failures), 1) as gpu_hours,
    '--exclude=' || list_aggregate(
        list_sort(list(candidates.node) over (partition by candidates.cluster)), 'string_agg', ','
    ) as exclude_option,
    candidates.cluster
from candidates
inner join blame on candidates.node = blame.node and candidates.cluster is not distinct from blame.cluster
where blame.own_failures >= 1.25 * candidates.expected
order by candidates.evidence desc, candidates.node asc
