-- One row is a step that ran out of memory or time, which the job's own record may not show.
-- Reads: run_steps, runs, recoveries
-- Empty without: run_steps
select
    run_steps.run,
    inferences.cause,
    inferences.name as rule,
    inferences.summary,
    json_object('step', run_steps.step) as fields,
    run_steps.source,
    run_steps.file_id,
    run_steps.line_no,
    run_steps.end_time as time,
    concat_ws(' ', run_steps.job_id || '.' || run_steps.step, run_steps.state, 'ExitCode=' || run_steps.exit_status)
        as text,
    case
        when try_cast(run_steps.step as integer) < recoveries.last_good_step then 'side'
        when inferences.standing != 'memory_kill' then inferences.standing
        when run_steps.step = 'extern' and runs.outcome = 'stopped' then 'side'
        when run_steps.step != 'batch' and is_program_code(runs.exit_code) then 'side'
        else inferences.standing
    end as standing,
    if(runs.outcome = 'failed' and run_steps.step != 'extern', 'certain', 'likely') as confidence
from run_steps
inner join knowledge.inferences on run_steps.state = inferences.step_state
inner join runs using (run)
left join recoveries using (run)
