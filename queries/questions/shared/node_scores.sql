-- One row is one node: how often work failed on it, against how often the same work failed on other nodes.
-- Jobs are not independent trials, so the unit is a batch: one user's like-named jobs of one day on one node.
with trials as (
    select
        cluster,
        node,
        user_name,
        is_multi_node,
        is_failure,
        regexp_replace(coalesce(job_name, ''), '[0-9]+', '', 'g') as work,
        coalesce(submit_time, start_time)::date as batch_day
    from node_runs
    -- A person or a policy chose these endings, or they tell of one event that node-incidents already shows.
    where user_name is not null and cause not in ('cancelled', 'preempted', 'deadline', 'node_failure')
),

batches as (
    select
        cluster,
        node,
        user_name,
        work,
        is_multi_node,
        count(*) as runs,
        count(*) filter (is_failure) as failed_runs,
        failed_runs / runs as failed_share
    from trials
    group by cluster, node, user_name, work, is_multi_node, batch_day
),

cells as (
    select
        cluster,
        node,
        user_name,
        work,
        is_multi_node,
        sum(runs) as runs,
        sum(failed_runs) as failed_runs,
        count(*) as batches,
        sum(failed_share) as failed
    from batches
    group by all
),

elsewhere as (
    select
        *,
        sum(batches) over same_work - batches as work_batches,
        sum(failed) over same_work - failed as work_failed,
        sum(batches) over same_user - sum(batches) over user_here as user_batches,
        sum(failed) over same_user - sum(failed) over user_here as user_failed
    from cells
    window
        same_work as (partition by cluster, user_name, work, is_multi_node),
        same_user as (partition by cluster, user_name),
        user_here as (partition by cluster, user_name, node)
),

-- Work seen little elsewhere leans on its user's other work. Work pinned to this node has nothing to compare with.
by_user as (
    select
        cluster,
        node,
        sum(runs) as jobs,
        sum(failed_runs) as failures,
        sum(runs * (work_failed + 2 * (user_failed + 0.25) / (user_batches + 1)) / (work_batches + 2)) as expected,
        sum(batches * (work_failed + 2 * (user_failed + 0.25) / (user_batches + 1)) / (work_batches + 2)) as due,
        sum(batches) as tried,
        sum(failed) as seen,
        least(1, 20 / tried) as weight  -- nobody's say counts for more than 20 batches
    from elsewhere
    where user_batches > 0 and (work_batches > 0 or runs <= 2)
    group by cluster, node, user_name
),

ranked as (
    select
        *,
        row_number() over (partition by cluster, node order by weight * (seen - due) desc, tried asc) > 1 as is_witness
    from by_user
),

-- The user who suffered most is left out of the test, so that one broken script cannot convict a node.
by_node as (
    select
        cluster,
        node,
        sum(jobs)::bigint as jobs,
        sum(failures)::bigint as failures,
        sum(expected) as expected,
        count(*) filter (ranked.failures > 0) as users,
        count(*) filter (seen > due) as worse_off_users,
        sum(weight * tried) filter (is_witness) as trials,
        sum(weight * seen) filter (is_witness) / trials as seen_rate,
        sum(weight * due) filter (is_witness) / trials as due_rate
    from ranked
    group by cluster, node
)

-- By Hoeffding's bound, chance alone gives such a rate with a probability below exp(-evidence).
select
    *,
    case
        when seen_rate > due_rate
            then trials * (
                seen_rate * ln(seen_rate / due_rate)
                + (1 - seen_rate) * ln(greatest(1 - seen_rate, 1e-12) / (1 - due_rate))
            )
        else 0
    end as evidence,
    count(*) over (partition by cluster) as nodes_tested
from by_node
