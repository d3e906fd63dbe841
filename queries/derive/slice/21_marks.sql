-- One row is a line of a log or of job output that may bear on how a job of this slice ended.
create or replace temp table marks as
-- A node's "done with step" adds nothing where the controller logged the status.
with exited as (
    select coalesce(raw, job) as job from facts.log_lines
    semi join scope using (job)
    where rule = 'job_exited' and cluster_id = getvariable('cluster_id')
)

select
    * exclude (is_milestone),
    null::integer as place,
    null::bigint as plain_after
from job_lines
where
    not is_milestone
    and (means != 'step_end' or (step = 'batch' and job not in (select exited.job from exited)));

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
    means,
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
where starts_with(rule, 'slurm_') or means in ('process_signal', 'script_exit', 'job_state', 'refusal');

-- One row is a request to cancel that was not refused. It may name a whole array, so it finds its jobs later.
create or replace temp table kill_requests as
select request.* exclude (run)
from marks as request
anti join (
    select * from marks
    where means = 'kill_refused'
) as refusal
    on
        request.job = refusal.job
        and request.uid = coalesce(refusal.uid, request.uid)
        and coalesce(
            seconds_between(request.time, refusal.time) between 0 and 2,
            refusal.line_no - request.line_no between 1 and 3
        )
where request.means = 'kill';

-- A refused request, or one for a range of tasks, is no sign that such a job exists.
delete from marks
where
    means = 'kill_refused'
    or (
        means = 'kill'
        and (
            task[2] = '['
            or (file_id, line_no) not in (select (kill_requests.file_id, kill_requests.line_no) from kill_requests)
        )
    );

-- Tasks that die after Slurm has said that it stops their step were killed by Slurm.
update marks set means = 'note'
where
    rule = 'slurm_task_signalled' and detail = 'Killed' and exists (
        select 1 from marks as banner
        where
            banner.rule in ('slurm_step_cancelled', 'slurm_step_failed', 'slurm_step_time_limit')
            and banner.file_id = marks.file_id and banner.unit = marks.unit and banner.line_no < marks.line_no
    );
