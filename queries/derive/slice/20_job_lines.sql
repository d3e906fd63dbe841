-- One row is a log line in which a scheduler or the kernel speaks of a job of this slice.
-- Most ids stand for one run, so `run` starts as the job's own number; derive/tangled sorts out the others.
create or replace temp view job_lines as
with meanings as (
    select
        name as rule,
        means,
        means in ('submit', 'start', 'grant', 'launch', 'step_launch', 'memory_limit') as is_milestone,
        cause is not null
        or means in ('note', 'kill', 'requeue')
        or means like '%status'
        or means like 'task%' as is_evidence
    from knowledge.rules
    where means is not null
)

select
    unit_of(log_lines.job, log_lines.task, coalesce(log_lines.raw, task_ids.raw)) as unit,
    unit as run,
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
from facts.log_lines
inner join meanings using (rule)
semi join scope on log_lines.job = scope.job
left join task_ids
    on
        if(log_lines.raw is null, log_lines.job, null) = task_ids.job and log_lines.task = task_ids.task
        and coalesce(log_lines.time, '9999-01-01') >= task_ids.from_time
        and coalesce(log_lines.time, '9999-01-01') < task_ids.to_time
where log_lines.cluster_id = getvariable('cluster_id');

-- One row is such a line on a job's way to running. They are most of a log, so they are summed up and not copied.
create or replace temp view milestones as
select * exclude (is_milestone, text) from job_lines
where is_milestone;
