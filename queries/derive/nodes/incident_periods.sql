-- One row is one incident on a node: all sightings of one kind of trouble, until the node is back.
-- Reads: node_events, derived.runs, run_hosts, facts.clusters
-- Empty without: node_events
with openings as (
    select * from node_events
    where event in ('node_out', 'node_trouble')
),

-- A node that takes a job is back, whether or not that was logged.
returns as (
    select
        cluster_id,
        node,
        time
    from node_events
    where event = 'node_back'
    union all
    select
        clusters.cluster_id,
        hosts.node,
        runs.start_time - interval 1 millisecond
    from derived.runs
    inner join (select * from run_hosts semi join openings using (node)) as hosts on runs.nodes = hosts.nodes
    inner join facts.clusters on runs.cluster is not distinct from clusters.name
    -- A start within a minute of the trouble proves nothing: that job may be what set it off.
    where not exists (
        select 1 from openings
        where openings.node = hosts.node and abs(seconds_between(openings.time, runs.start_time)) < 60
    )
),

closed as (
    select
        openings.*,
        list_position(['log', 'listing', 'job_output'], openings.origin) as preference,
        returns.time as return_time,
        answers.time as answer_time
    from openings
    asof left join returns
        on openings.cluster_id = returns.cluster_id and openings.node = returns.node and openings.time < returns.time
    asof left join (
        select * from node_events
        where event = 'node_answers'
    ) as answers
        on openings.cluster_id = answers.cluster_id and openings.node = answers.node and openings.time < answers.time
),

merged as (
    select
        *,
        min(time) filter (where event = 'node_out') over (partition by cluster_id, node, kind, return_time) as out_time,
        -- Missed pings end when the node answers. If it was set DOWN first, they last until it is back.
        if(
            kind = 'not_responding' and out_time <= answer_time is not true,
            least(answer_time, return_time),
            return_time
        ) as end_time
    from closed
    -- A change of state with no reason is an incident only if no other line gives one.
    qualify kind is not null or count(kind) over (partition by cluster_id, node, return_time) = 0
)

select
    cluster_id,
    node,
    coalesce(kind, 'other') as kind,
    end_time,
    coalesce(min(time) filter (where is_undated is not true), min(time)) as start_time,
    coalesce(arg_max(reason, (length(reason), reason)), arg_min(message, (preference, time, message))) as reason,
    bool_or(event = 'node_out') as took_node_out,
    arg_min(coalesce(raw, job), (time, job)) filter (where task is null or raw is not null) as raw_id,
    arg_min(struct_pack(file_id, line_no), (preference, time, job, line_no, file_id)) as evidence
from merged
group by cluster_id, node, kind, end_time
