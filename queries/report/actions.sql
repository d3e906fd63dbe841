-- One row is one thing worth doing, the most pressing first: what is wrong with the cluster or the logs (tier 1), what
-- keeps failing (2), the costliest cause (3), the queue (4) and housekeeping (5); within a tier, by the hours at stake.
-- What stopped weeks before the period's end stays in the tables, but needs no action. Nor does a known node.
with lately as (
    select bulk_end - interval 35 days as since from timeframe
),

candidates as (
    select
        'suspect_node' as action,
        1 as tier,
        suspect_nodes.*
    from suspect_nodes
    cross join lately
    cross join filters
    where
        coalesce(suspect_nodes.end_time >= lately.since, true)
        -- Users still need to hear that they should keep their jobs off it.
        and (
            suspect_nodes.node not in (select known_nodes.node from known_nodes)
            or coalesce(filters.user_name, filters.account) is not null
        )
    union all by name
    select
        'burst' as action,
        1 as tier,
        bursts.* exclude (nodes),
        bursts.nodes as node_count
    from bursts
    cross join lately
    where bursts.end_time >= lately.since
    union all by name
    select
        'nodes_out' as action,
        1 as tier,
        count(distinct hash(cluster, node)) as node_count,
        first(node order by start_time, node) as node,
        first(kind order by start_time, node) as kind,
        min(start_time) as start_time
    from incidents_asked
    where still_out and known_until is null
    having count(*) > 0
    union all by name
    select
        'flapping_node' as action,
        2 as tier,
        cluster,
        node,
        count(*) as incidents,
        list_sort(list_distinct(flatten(list(string_split(job_ids, ','))))) as hit,
        len(hit) as jobs,
        array_to_string(hit, ',') as job_ids,
        mode(kind order by kind) as kind
    from incidents_asked
    where kind != 'admin' and known_until is null
    group by cluster, node
    -- Over a long history every node has a few incidents, so require three, and at least one a month.
    having count(*) >= (select greatest(3, epoch(bulk_end - bulk_start) / 86400 / 30) from timeframe)
    union all by name
    select
        'log_gap' as action,
        1 as tier,
        log_gaps.*,
        jobs_meanwhile as jobs
    from log_gaps
    union all by name
    select
        'repeat' as action,
        2 as tier,
        repeat_failures.*
    from repeat_failures
    cross join lately
    where
        repeat_failures.job_name is not null
        and (
            repeat_failures.submissions >= 10
            or (repeat_failures.jobs >= 5 and repeat_failures.jobs >= 0.8 * repeat_failures.of_jobs)
        )
        and coalesce(repeat_failures.end_time >= lately.since, true)
    union all by name
    select
        'requeue_loop' as action,
        2 as tier,
        requeue_loops.*
    from requeue_loops
    where is_going_on
    union all by name
    select
        'short_request' as action,
        2 as tier,
        short_requests.*
    from short_requests
    where enough is not null
    union all by name
    select
        'refunds' as action,
        5 as tier,
        count(*) as runs,
        count(distinct user_name) as users,
        sum(cpu_hours) as cpu_hours,
        sum(gpu_hours) as gpu_hours
    from refunds
    having coalesce(sum(cpu_hours) >= 1 or sum(gpu_hours) >= 1, false)
    union all by name
    select
        'stuck_' || outlook as action,
        4 as tier,
        sum(jobs)::bigint as jobs,
        outlook,
        first(reason order by jobs desc, reason asc) as reason,
        first(job_id order by jobs desc, reason asc) as job_id,
        first(cluster order by jobs desc, reason asc) as cluster
    from pending_reasons
    where outlook in ('never', 'needs_action')
    group by outlook
    union all by name
    select
        'hidden' as action,
        5 as tier,
        count(*) as jobs
    from hidden_failures
    having count(*) > 0
    union all by name
    (
        select
            'top_cause' as action,
            3 as tier,
            cause,
            owner,
            jobs,
            failed_jobs,
            cpu_hours,
            gpu_hours,
            percent_of_loss
        from cost_by_cause
        where
            jobs >= 3 and runs > 0
            -- The cause's advice does not fit the jobs that an outage or a suspect node killed.
            and (owner != 'cluster' or (cause, owner) in (select (causes.cause, causes.owner) from causes))
        order by percent_of_loss desc, jobs desc, cause asc
        limit 1
    )
),

weighed as (
    select
        *,
        weighted_hours(cpu_hours, gpu_hours) as stake
    from candidates
    -- Advice about nodes is for administrators, so a report on one user or account leaves it out.
    where
        action not in ('nodes_out', 'flapping_node')
        or exists (
            select filters.user_name from filters
            where coalesce(filters.user_name, filters.account) is null
        )
)

select * exclude (tier, stake, hit)
from weighed
qualify
    row_number() over (partition by action order by stake desc, jobs desc, weighed asc)
    <= if(action in ('suspect_node', 'burst', 'repeat'), 2, 1)
order by tier asc, stake desc, action asc, weighed asc
limit 6
