-- One row is what one source said about one ending. `signal` may still be one of Slurm's own marks.
create or replace temp table status_claims as
with from_lines as (
    select
        marks.run,
        marks.step,
        marks.source,
        marks.file_id,
        marks.line_no,
        marks.time,
        marks.text,
        marks.rule,
        marks.means,
        marks.plain_after,
        marks.hosts,
        if(marks.means = 'wait_status', try_cast(marks.detail as bigint) & 4294967295, null) as wait_status,
        case
            when marks.rule = 'job_exited' then 'WEXITSTATUS ' || marks.code
            when marks.rule = 'job_signalled' then 'WTERMSIG ' || marks.code
            when marks.means = 'exit_status' then concat_ws(':', marks.code, marks.amount)
            when marks.means = 'step_end' then 'done with step'
            else coalesce(marks.detail, marks.code::varchar, marks.extra ->> 'signal_name')
        end as raw,
        case
            when marks.means = 'wait_status' then if(wait_status & 127 = 0, (wait_status >> 8) & 255, null)
            when marks.means = 'step_end' then 0
            when
                marks.means in ('exit_status', 'task_exit', 'script_exit') and coalesce(marks.amount & 127, 0) = 0
                then marks.code
        end as exit_code,
        case
            when marks.means = 'wait_status' then nullif(wait_status & 127, 0)
            when marks.means = 'exit_status' then nullif(marks.amount & 127, 0)
            when
                marks.means in ('signal_status', 'task_signal', 'process_signal')
                then coalesce(signals.number, marks.code)
        end as signal,
        marks.means in ('exit_status', 'signal_status', 'script_exit')
        or (marks.step is not distinct from 'batch') as is_of_job,
        true as is_whole,
        -- From 23.11 a plain "done with step" means status 0, but a node that logs through syslog may have lost a line.
        sources.trust + if(marks.means in ('step_end', 'task_exit', 'task_signal'), 5, 0) as trust,
        marks.means = 'wait_status'
        and 4001 in (wait_status, marks.amount, try_cast(marks.extra ->> 'slurm_error' as bigint)) as is_unkillable
    from marks
    inner join knowledge.sources on marks.source = sources.name
    left join knowledge.signals
        on
            case marks.means
                when 'task_signal' then marks.detail when 'process_signal' then marks.extra ->> 'signal_name'
            end
            = signals.description and signals.is_real
    where
        marks.means in (
            'exit_status', 'signal_status', 'wait_status', 'task_exit', 'task_signal', 'script_exit', 'process_signal'
        )
        or marks.rule = 'step_done_cleanly'
),

statements as not materialized (
    select
        run,
        null as step,
        source,
        file_id,
        line_no,
        end_time,
        job_id,
        state,
        exit_status,
        exit_status_is_whole
    from run_records
    where phase = 'ended' and not never_started and exit_status is not null
    union all
    select
        run,
        step,
        source,
        file_id,
        line_no,
        end_time,
        job_id,
        state,
        exit_status,
        exit_status_is_whole
    from run_steps
    where phase = 'ended' and step != 'extern' and exit_status is not null
    union all
    select
        run,
        'derived',
        source,
        file_id,
        line_no,
        end_time,
        job_id,
        state,
        derived_exit_status,
        true
    from run_records
    where phase = 'ended' and derived_exit_status != '0:0'
),

-- Overlapping dumps say the same thing once.
distinct_statements as (
    select * from statements
    anti join relisted using (run)
    union all by name
    select
        run,
        step,
        source,
        exit_status,
        min(job_id) as job_id,
        min(state) as state,
        min(end_time) as end_time,
        bool_or(exit_status_is_whole) as exit_status_is_whole,
        min(file_id) as file_id,
        arg_min(line_no, (file_id::bigint << 40) + line_no) as line_no
    from statements
    semi join relisted using (run)
    group by run, step, source, exit_status
),

from_records as (
    select
        statements.run,
        statements.step,
        statements.source,
        statements.file_id,
        statements.line_no,
        statements.end_time as time,
        'recorded_status' as rule,
        'record' as means,
        statements.exit_status as raw,
        if(
            raw = '0:0',
            null,
            concat_ws(
                ' ',
                statements.job_id || coalesce('.' || nullif(statements.step, 'derived'), ''),
                statements.state,
                if(statements.step = 'derived', 'DerivedExitCode=', 'ExitCode=') || raw
            )
        ) as text,
        status_signal(raw) as signal,
        status_code(raw) as exit_code,
        coalesce(statements.step, 'batch') = 'batch' as is_of_job,
        coalesce(statements.exit_status_is_whole, true) or exit_code not between 1 and 127 is not false as is_whole,
        sources.trust + if(is_whole, 0, 3) + if(statements.step is null, 0, 0.5) as trust
    from distinct_statements as statements
    inner join knowledge.sources on statements.source = sources.name
)

select * exclude (wait_status) from from_lines
union all by name
select * from from_records;
