-- One row is a log line in which a scheduler or the kernel speaks of a job of this slice.
-- Milestones, the lines on a job's way to running, are most of a log. So they are aggregated and never copied.
-- Reads: facts.log_lines, sluid_lines, scope, task_ids
-- Empty without: facts.log_lines
-- View.
with meanings as (
    select
        name as rule,
        means,
        means in ('submit', 'start', 'grant', 'launch', 'step_launch', 'memory_limit') as is_milestone,
        cause is not null
        or is_status
        or means in ('note', 'kill', 'requeue', 'task_exit', 'task_signal') as is_evidence
    from knowledge.rules
    where means is not null
),

log_lines as not materialized (
    select * from facts.log_lines
    union all
    select * from sluid_lines
)

select
    unit_of(log_lines.job, log_lines.task, coalesce(log_lines.raw, task_ids.raw)) as unit,
    log_lines.job,
    log_lines.task,
    log_lines.step,
    log_lines.source,
    log_lines.node,
    log_lines.file_id,
    log_lines.line_no,
    log_lines.time,
    log_lines.rule,
    meanings.means,
    meanings.is_milestone,
    log_lines.hosts,
    log_lines.uid,
    log_lines.code,
    log_lines.amount,
    log_lines.detail,
    log_lines.extra,
    if(meanings.is_evidence and log_lines.code is distinct from 0, log_lines.message, null) as text,
    log_lines.time as anchor_time
from log_lines
inner join meanings using (rule)
semi join scope on log_lines.job = scope.job
left join task_ids
    on
        if(log_lines.raw is null, log_lines.job, null) = task_ids.job and log_lines.task = task_ids.task
        and coalesce(log_lines.time, '9999-01-01') >= task_ids.from_time
        and coalesce(log_lines.time, '9999-01-01') < task_ids.to_time
where log_lines.cluster_id = getvariable('cluster_id')
