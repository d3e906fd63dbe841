-- One row is a line of a log or of job output that may bear on how a job of this slice ended.
-- Reads: facts.log_lines, scope, job_lines, kill_requests, job_output_lines, facts.job_records
-- Empty without: facts.log_lines
-- Empty without: job_output_lines where means in ('process_signal', 'script_exit', 'job_state', 'refusal')
-- Empty without: job_output_lines where rule in (select name from knowledge.rules where scheduler is not null)
with exited as (
    select coalesce(raw, job) as job from facts.log_lines
    semi join scope using (job)
    where rule = 'job_exited' and cluster_id = getvariable('cluster_id')
),

requeued as (
    select distinct
        unit,
        bound_id as job_id
    from job_output_lines
    where means = 'requeue'
),

last_runs as (
    select
        requeued.unit,
        max(listed.start_time) as last_start_time
    from facts.job_records as listed
    inner join requeued using (job_id)
    where listed.step is null and listed.cluster_id = getvariable('cluster_id')
    group by requeued.unit
    having
        arg_max(listed.state, (listed.start_time, listed.end_time is not null))
        in ('COMPLETED', 'FAILED', 'TIMEOUT', 'OUT_OF_MEMORY')
),

printed as (
    select
        *,
        line_no > min(if(rule in ('slurm_step_cancelled', 'slurm_step_failed', 'slurm_step_time_limit'), line_no, null))
            over (partition by unit, file_id) as is_after_stop,
        -- seff names its job some lines above the state.
        means = 'job_state' and job is null
        and last_value(names_other_job ignore nulls) over (partition by unit, file_id, part order by position)
            as is_of_other_job
    from job_output_lines
    where
        means in ('process_signal', 'script_exit', 'job_state', 'job_named', 'refusal')
        or rule in (
            select rules.name from knowledge.rules inner join knowledge.schedulers on rules.scheduler = schedulers.name
            where schedulers.is_default
        )
)

select * exclude (is_milestone) from job_lines
where
    not is_milestone and means not in ('kill', 'kill_refused')
    -- A node's "done with step" adds nothing where the controller logged the status.
    and (means != 'step_end' or (step = 'batch' and job not in (select exited.job from exited)))
union all by name
-- A request to cancel a range of tasks does not show that any such job exists.
select * from kill_requests
where task[2] is distinct from '['
union all by name
select
    unit,
    job,
    task,
    step,
    'job_output' as source,
    file_id,
    line_no,
    time,
    rule,
    -- Tasks that die after Slurm has said that it stops their step were killed by Slurm.
    if(rule = 'slurm_task_signalled' and detail = 'Killed' and is_after_stop, 'note', means) as means,
    hosts,
    uid,
    code,
    amount,
    detail,
    extra,
    message as text,
    next_time as anchor_time,
    place,
    job_time,
    plain_after
from printed
left join last_runs using (unit)
where
    means is distinct from 'job_named' and is_of_other_job is not true
    -- Output cannot put back in the queue a job whose last run accounting has seen end.
    and (means = 'requeue' and time > last_runs.last_start_time) is not true
