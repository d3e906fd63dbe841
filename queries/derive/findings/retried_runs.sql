-- One row is a completed run whose failed steps were tried again, and then worked.
-- Reads: failed_steps, run_steps, run_output
-- Empty without: failed_steps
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
            as is_retry
    from steps
    group by run, job_name
    having not bool_and(has_worked)
),

-- The script may say so itself.
announced as (
    select
        run,
        max(position) filter (where means = 'recovery' and regexp_matches(message, '(?i)try|attempt')) as retry_position,
        max(position) filter (where means in ('task_exit', 'task_signal') or hosts is not null) as failure_position
    from run_output
    semi join failed_steps using (run)
    group by run, file_id
)

select run from programs
group by run
having bool_and(is_retry is true)
union
select run from announced
group by run
having bool_or(retry_position > 0) and bool_or(failure_position > retry_position) is not true
