-- One row is one spell of trouble on a node. Such lines are few, so all spells are derived again each time.
delete from derived.node_incidents;
delete from derived.findings
where rule = 'node_drained_after_job';

create or replace temp table node_spells as
with node_rules as (
    select * from knowledge.rules
    where incident is not null or starts_with(means, 'node_')
),

sightings as (
    select
        log_lines.cluster_id,
        coalesce(log_lines.hosts, log_lines.node) as hosts,
        log_lines.time,
        node_rules.incident,
        if(starts_with(node_rules.means, 'node_'), node_rules.means, 'node_out') as means,
        if(node_rules.incident is null, log_lines.detail, null) as reason,
        log_lines.message,
        log_lines.job,
        log_lines.task,
        log_lines.raw,
        log_lines.file_id,
        log_lines.line_no,
        1 as preference
    from facts.log_lines
    inner join node_rules on log_lines.rule = node_rules.name
    union all by name
    select
        files.cluster_id,
        output_lines.hosts,
        try_cast(output_lines.extra ->> 'at' as timestamp) as time,
        node_rules.incident,
        'node_out' as means,
        output_lines.message,
        output_lines.job,
        output_lines.file_id,
        output_lines.line_no,
        3 as preference
    from facts.output_lines
    inner join node_rules on output_lines.rule = node_rules.name
    inner join facts.files using (file_id)
    union all by name
    select
        cluster_id,
        hosts,
        coalesce(start_time, seen_time) as time,
        'node_out' as means,
        reason,
        state as message,
        start_time is null as is_undated,
        file_id,
        line_no,
        2 as preference
    from facts.node_records
    union all by name
    select
        cluster_id,
        hosts,
        end_time + interval 999 milliseconds as time,
        'node_back' as means
    from facts.node_records
    where end_time is not null
),

by_node as (
    select
        sightings.* exclude (hosts),
        unnest(expand_hosts(sightings.hosts)) as node,
        coalesce(
            sightings.incident,
            (
                select min(drain_reasons.name) from knowledge.drain_reasons
                where regexp_matches(sightings.reason, drain_reasons.pattern, 'i')
            ),
            if(sightings.reason is null, null, 'admin')
        ) as kind
    from sightings
    where sightings.hosts is not null
),

openings as (
    select * from by_node
    where means in ('node_out', 'node_trouble')
),

-- A node that takes a job is back, whether or not that was logged.
returns as (
    select
        cluster_id,
        node,
        time
    from by_node
    where means = 'node_back'
    union all
    select
        clusters.cluster_id,
        attempts.nodes,
        attempts.start_time - interval 1 millisecond
    from attempts
    inner join facts.clusters on attempts.cluster is not distinct from clusters.name
    where
        attempts.nodes in (select openings.node from openings)
        and not exists (
            select 1 from openings
            where openings.node = attempts.nodes and abs(seconds_between(openings.time, attempts.start_time)) < 60
        )
),

closed as (
    select
        openings.*,
        returns.time as return_time,
        answers.time as answer_time
    from openings
    asof left join returns
        on openings.cluster_id = returns.cluster_id and openings.node = returns.node and openings.time < returns.time
    asof left join (
        select * from by_node
        where means = 'node_answers'
    ) as answers
        on openings.cluster_id = answers.cluster_id and openings.node = answers.node and openings.time < answers.time
),

-- Missed pings that end in DOWN are one spell, and a change of state belongs to the reason given beside it.
merged as (
    select
        *,
        min(time) filter (where means = 'node_out') over (partition by cluster_id, node, kind, return_time) as out_time,
        if(
            kind = 'not_responding' and out_time <= answer_time is not true,
            least(answer_time, return_time),
            return_time
        ) as end_time
    from closed
    qualify kind is not null or count(kind) over (partition by cluster_id, node, return_time) = 0
)

select
    cluster_id,
    node,
    coalesce(kind, 'other') as kind,
    end_time,
    coalesce(min(time) filter (where is_undated is not true), min(time)) as start_time,
    coalesce(arg_max(reason, (length(reason), reason)), arg_min(message, (preference, time, message))) as reason,
    bool_or(means = 'node_out') as took_node_out,
    arg_min(coalesce(raw, job), (time, job)) filter (where task is null or raw is not null) as raw_id,
    arg_min(struct_pack(file_id, line_no), (preference, time, job, line_no, file_id)) as evidence
from merged
group by cluster_id, node, kind, end_time;
