-- One row is a line in which a scheduler or the kernel speaks of a job of this slice.
-- Most ids stand for one run, so `run` starts as the job's own number; derive/tangled sorts out the others.
create or replace temp table marks as
with meanings as (
    select
        name as rule,
        sign,
        cause is not null
        or sign in ('note', 'kill', 'requeue')
        or sign like '%status'
        or sign like 'task%' as is_evidence
    from knowledge.rules
    where sign is not null
),

-- A node's "done with step" adds nothing where the controller logged the status.
exited as (
    select coalesce(raw, job) as job from facts.log_lines
    semi join scope using (job)
    where rule = 'job_exited' and cluster_id = getvariable('cluster_id')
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
    meanings.sign,
    log_lines.hosts,
    log_lines.uid,
    log_lines.code,
    log_lines.amount,
    log_lines.detail,
    log_lines.extra,
    if(meanings.is_evidence and log_lines.code is distinct from 0, log_lines.message, null) as text,
    log_lines.time as anchor_time,
    null::integer as place,
    null::bigint as plain_after
from facts.log_lines
inner join meanings using (rule)
semi join scope on log_lines.job = scope.job
left join task_ids
    on
        if(log_lines.raw is null, log_lines.job, null) = task_ids.job and log_lines.task = task_ids.task
        and coalesce(log_lines.time, '9999-01-01') >= task_ids.from_time
        and coalesce(log_lines.time, '9999-01-01') < task_ids.to_time
where log_lines.cluster_id = getvariable('cluster_id') and (
    meanings.sign != 'step_end'
    or (log_lines.step = 'batch' and log_lines.job not in (select exited.job from exited))
);

insert into marks by name
select
    unit,
    run,
    job,
    task,
    step,
    'job_output' as source,
    file_id,
    line_no,
    time,
    rule,
    sign,
    hosts,
    uid,
    code,
    amount,
    detail,
    extra,
    message as text,
    next_time as anchor_time,
    place,
    plain_after
from run_output
where starts_with(rule, 'slurm_') or sign in ('process_signal', 'script_exit', 'job_state', 'refusal');

-- One row is a request to cancel that was not refused. It may name a whole array, so it finds its jobs later.
create or replace temp table kill_requests as
select request.* exclude (run)
from marks as request
anti join (
    select * from marks
    where sign = 'kill_refused'
) as refusal
    on
        request.job = refusal.job
        and request.uid = coalesce(refusal.uid, request.uid)
        and coalesce(
            seconds_between(request.time, refusal.time) between 0 and 2,
            refusal.line_no - request.line_no between 1 and 3
        )
where request.sign = 'kill';

-- A refused request, or one for a range of tasks, is no sign that such a job exists.
delete from marks
where
    sign = 'kill_refused'
    or (
        sign = 'kill'
        and (
            task[2] = '['
            or (file_id, line_no) not in (select (kill_requests.file_id, kill_requests.line_no) from kill_requests)
        )
    );

-- Tasks that die after Slurm has said that it stops their step were killed by Slurm.
update marks set sign = 'note'
where
    rule = 'slurm_task_signalled' and detail = 'Killed' and exists (
        select 1 from marks as banner
        where
            banner.rule in ('slurm_step_cancelled', 'slurm_step_failed', 'slurm_step_time_limit')
            and banner.file_id = marks.file_id and banner.unit = marks.unit and banner.line_no < marks.line_no
    );
