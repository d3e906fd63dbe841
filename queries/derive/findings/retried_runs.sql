-- One row is a run whose failed steps were tried again, and then worked.
-- Reads: failed_steps, line_findings, run_steps, run_output
-- Empty without: failed_steps, line_findings
with steps as (
    select
        run,
        job_name,
        try_cast(step as integer) as step_no,
        bool_and(state = 'COMPLETED') as has_worked,
        min(start_time) as start_time,
        max(end_time) as end_time
    from run_steps
    semi join failed_steps using (run)
    where step_no is not null and state is not null
    group by all
),

-- A loop over inputs also repeats one name, but only a retry stops at its first success.
programs as (
    select
        run,
        count_if(has_worked) = 1 and arg_max(has_worked, step_no)
        and coalesce(max(start_time) filter (where has_worked) >= max(end_time) filter (where not has_worked), true)
        -- These names do not tell one program from another.
        and not regexp_matches(job_name, '^(python|(ba)?sh$|Rscript|julia|java|singular|apptainer|orted|prted|hydra)')
            as was_retried
    from steps
    group by run, job_name
    having not bool_and(has_worked)
),

troubled as (
    select run from failed_steps
    union
    select run from line_findings
),

-- The script may say so itself.
announced as (
    select
        run_output.run,
        max(run_output.position) filter (where is_retry(run_output.means, run_output.message)) as retry_position,
        -- Slurm reports a memory kill in the script's own step only when the job ends.
        max(run_output.position) filter (
            where run_output.means in ('task_exit', 'task_signal', 'process_signal')
            or (rules.cause is not null and rules.means != 'suspect' and run_output.step is distinct from 'batch')
        ) as failure_position
    from run_output
    inner join knowledge.rules on run_output.rule = rules.name
    semi join troubled using (run)
    group by run_output.run, run_output.file_id
)

select run from programs
group by run
having bool_and(was_retried is true)
union
select run from announced
group by run
having count(retry_position) > 0 and bool_or(failure_position > retry_position) is not true
