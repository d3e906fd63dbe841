-- One row is a line or record which says that some nodes are in trouble, out of service, answering again or back.
-- Reads: facts.log_lines, facts.output_lines, facts.files, facts.node_records
-- Empty without: facts.log_lines, facts.node_records
-- Empty without: facts.files where kind = 'transcript'
with node_rules as (
    select
        name,
        incident,
        -- A line about a job can open an incident too, as "Kill task failed" does.
        if(is_node_event, means, 'node_out') as event
    from knowledge.rules
    where incident is not null or is_node_event
)

select
    log_lines.cluster_id,
    coalesce(log_lines.hosts, log_lines.node) as hosts,
    log_lines.time,
    node_rules.incident,
    node_rules.event,
    if(node_rules.incident is null, log_lines.detail, null) as reason,
    log_lines.message,
    log_lines.job,
    log_lines.task,
    log_lines.raw,
    log_lines.file_id,
    log_lines.line_no,
    'log' as origin
from facts.log_lines
inner join node_rules on log_lines.rule = node_rules.name
union all by name
select
    files.cluster_id,
    output_lines.hosts,
    written_time(output_lines.extra ->> 'at') as time,
    node_rules.incident,
    'node_out' as event,
    output_lines.message,
    output_lines.job,
    output_lines.file_id,
    output_lines.line_no,
    'job_output' as origin
from facts.output_lines
inner join node_rules on output_lines.rule = node_rules.name
inner join facts.files using (file_id)
-- A job's output speaks for no node. In a pasted terminal, the person who gave it vouches for the line.
where files.kind = 'transcript'
union all by name
select
    cluster_id,
    hosts,
    coalesce(start_time, seen_time) as time,
    'node_out' as event,
    reason,
    state as message,
    start_time is null as is_undated,
    file_id,
    line_no,
    'listing' as origin
from facts.node_records
union all by name
select
    cluster_id,
    hosts,
    end_time + interval 999 milliseconds as time,  -- listings cut off the fraction of a second that logs have
    'node_back' as event
from facts.node_records
where end_time is not null
