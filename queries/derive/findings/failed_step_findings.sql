-- One row is the first step or task of a completed run to fail by itself.
-- Reads: failed_steps, status_claims, run_steps
-- Empty without: failed_steps
with last_steps as (
    select
        run,
        arg_max(exit_code = 0 and signal is null, try_cast(step as integer)) as has_worked
    from status_claims
    semi join failed_steps using (run)
    group by run
),

loops as (
    select run from run_steps
    semi join failed_steps using (run)
    group by run, job_name
    having job_name is not null and bool_or(state = 'COMPLETED') and bool_or(state = 'FAILED')
)

select
    failed_steps.run,
    failed_steps.rule,
    failed_steps.source,
    failed_steps.file_id,
    failed_steps.line_no,
    failed_steps.time,
    failed_steps.text,
    status_cause(failed_steps.exit_code, signals.cause) as cause,
    if(signals.name is null or signals.name = 'SIGABRT', 'task_failed', 'signalled') as standing,
    if(failed_steps.step = 'derived', 'possible', 'likely') as confidence,
    status_phrase(if(signals.name is null, failed_steps.exit_code, null), signals.name) as phrase,
    json_object(
        'subject', case
            when failed_steps.hosts is not null then replace(phrase('a_task_on'), '{hosts}', failed_steps.hosts)
            when failed_steps.step_no is not null then replace(phrase('the_step'), '{step}', failed_steps.step)
            else phrase('a_task')
        end,
        'code', failed_steps.exit_code,
        'signal', signals.name
    ) as fields
from failed_steps
left join last_steps using (run)
left join loops using (run)
left join knowledge.signals on failed_steps.task_signal = signals.number
-- SIGKILL and SIGTERM are also how steps are cleared away. Only srun's own report tells that a task was killed.
where
    failed_steps.task_signal is distinct from 15 and coalesce(failed_steps.signal, 0) <= 31
    and (failed_steps.signal is distinct from 9 or failed_steps.is_killed_alone)
    -- A plain exit code may be one that the script expects. A last step that worked may have made up for it,
    -- unless both are rounds of one loop.
    and (
        signals.name is not null or failed_steps.exit_code > 125
        or last_steps.has_worked is not true or loops.run is not null
    )
qualify row_number() over (
    partition by failed_steps.run
    order by failed_steps.source != 'job_output', failed_steps.step_no, failed_steps.line_no, failed_steps.file_id
) = 1
