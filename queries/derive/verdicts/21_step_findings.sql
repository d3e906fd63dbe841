-- A step's row can show what the job's own row hides.
-- Given: run_steps
insert into proposals by name
select
    run_steps.run,
    run_steps.source,
    run_steps.file_id,
    run_steps.line_no,
    run_steps.end_time as time,
    concat_ws(' ', run_steps.job_id || '.' || run_steps.step, run_steps.state, 'ExitCode=' || run_steps.exit_status)
        as text,
    if(run_steps.state = 'TIMEOUT', 'timeout', 'oom') as cause,
    if(cause = 'oom', 'step_out_of_memory', 'step_timed_out') as rule,
    case
        when try_cast(run_steps.step as integer) < recoveries.last_good_step then 'side'
        when cause = 'timeout' then 'step_stopped'
        when run_steps.step = 'extern' and runs.outcome = 'stopped' then 'side'
        when run_steps.step != 'batch' and runs.exit_code between 2 and 124 then 'side'
        else 'memory_kill'
    end as standing,
    if(runs.outcome = 'failed' and run_steps.step != 'extern', 'certain', 'likely') as confidence,
    if(
        cause = 'oom',
        'It ran out of memory, and the kernel killed a process of step ' || run_steps.step || '.',
        'Step ' || run_steps.step || ' ran into its own time limit.'
    ) as summary
from run_steps
inner join runs using (run)
left join recoveries using (run)
where run_steps.state in ('OUT_OF_MEMORY', 'TIMEOUT');

-- The components of a heterogeneous job share one script, which fails when any of them runs out of memory.
insert into proposals by name
select proposals.* replace (failed.run as run, 'likely' as confidence)
from proposals
inner join runs as component using (run)
inner join runs as failed on component.parent_id = failed.parent_id and component.attempt = failed.attempt
where
    proposals.standing = 'memory_kill' and contains(component.job_id, '+')
    and failed.outcome = 'failed' and failed.run != component.run and failed.reuse = component.reuse;
