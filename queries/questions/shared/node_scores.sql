-- One row is one node: how often work failed on it, against how often the same work failed on other nodes.
-- Jobs are not independent trials, so they count in batches: one user's like-named jobs of one day on one node.
with trials as (
    select
        cluster,
        node,
        is_failure,
        hash(cluster, user_name) as person,
        hash(person, regexp_replace(job_name, '[0-9]+', '', 'g'), is_multi_node) as work,
        coalesce(submit_time, start_time)::date as batch_day
    from node_runs
    -- Leave out endings that a person or a policy chose, and node failures, which node-incidents already shows.
    where user_name is not null and cause not in ('cancelled', 'preempted', 'deadline', 'node_failure')
),

batches as (
    select
        cluster,
        node,
        person,
        work,
        count(*) as runs,
        count(*) filter (is_failure) as failed_runs,
        avg(is_failure::integer) as failed_share
    from trials
    group by cluster, node, person, work, batch_day
),

cells as (
    select
        cluster,
        node,
        person,
        work,
        sum(runs)::bigint as runs,
        sum(failed_runs)::bigint as failed_runs,
        count(*) as batches,
        sum(failed_share) as failed
    from batches
    group by cluster, node, person, work
),

work_totals as (
    select
        work,
        sum(batches)::bigint as batches,
        sum(failed) as failed
    from cells
    group by work
),

user_totals as (
    select
        person,
        node,
        (sum(sum(batches)) over (partition by person) - sum(batches))::bigint as user_batches,
        sum(sum(failed)) over (partition by person) - sum(failed) as user_failed
    from cells
    group by person, node
),

-- The failure rate of the same work on other nodes. With few runs there, it is pulled towards its user's own rate.
-- Work that ran more than twice, and only on this node, has nothing to be compared with and is left out.
elsewhere as (
    select
        cells.*,
        (user_totals.user_failed + 0.25) / (user_totals.user_batches + 1) as user_rate,
        (work_totals.failed - cells.failed + 2 * user_rate) / (work_totals.batches - cells.batches + 2) as work_rate
    from cells
    inner join work_totals on cells.work = work_totals.work
    inner join user_totals on cells.person = user_totals.person and cells.node = user_totals.node
    where user_totals.user_batches > 0 and (work_totals.batches > cells.batches or cells.runs <= 2)
),

by_user as (
    select
        cluster,
        node,
        sum(runs) as jobs,
        sum(failed_runs) as failures,
        sum(runs * work_rate) as expected,
        sum(batches * work_rate) as due,
        sum(batches) as tried,
        sum(failed) as seen,
        least(1, 20 / tried) as weight  -- no user counts for more than 20 batches
    from elsewhere
    group by cluster, node, person
),

ranked as (
    select
        *,
        row_number() over (partition by cluster, node order by weight * (seen - due) desc, tried asc) > 1 as is_tested
    from by_user
),

-- The user with the most excess failures is left out, so that one broken script cannot make a node look bad.
by_node as (
    select
        cluster,
        node,
        sum(jobs)::bigint as jobs,
        sum(failures)::bigint as failures,
        sum(expected) as expected,
        count(*) filter (seen > 0) as users,
        count(*) filter (seen > due) as worse_off_users,
        sum(weight * tried) filter (is_tested) as trials,
        sum(weight * seen) filter (is_tested) / trials as seen_rate,
        sum(weight * due) filter (is_tested) / trials as due_rate
    from ranked
    group by cluster, node
)

-- By Hoeffding's bound, chance alone gives such a rate with a probability below exp(-evidence).
select
    *,
    if(seen_rate > due_rate, trials * divergence(seen_rate, due_rate), 0) as evidence,
    count(*) over (partition by cluster) as nodes_tested
from by_node
