-- One row is what one source said about one ending. `signal` may still be one of Slurm's placeholders, such as 125.
-- Reads: job_events, run_records, run_steps, relisted
-- Empty without: event_lines, id_records, id_steps
with from_lines as (
    select
        job_events.run,
        job_events.step,
        job_events.source,
        job_events.file_id,
        job_events.line_no,
        job_events.time,
        job_events.text,
        job_events.rule,
        job_events.means,
        job_events.plain_after,
        job_events.hosts,
        if(job_events.means = 'wait_status', try_cast(job_events.detail as bigint) & 4294967295, null) as wait_status,
        case
            when job_events.rule = 'job_exited' then 'WEXITSTATUS ' || job_events.code
            when job_events.rule = 'job_signalled' then 'WTERMSIG ' || job_events.code
            when job_events.means = 'exit_status' then concat_ws(':', job_events.code, job_events.amount)
            when job_events.means = 'step_end' then 'done with step'
            else coalesce(job_events.detail, job_events.code::varchar, job_events.extra ->> 'signal_name')
        end as raw,
        case
            when job_events.means = 'wait_status' then if(wait_status & 127 = 0, (wait_status >> 8) & 255, null)
            when job_events.means = 'step_end' then 0
            when
                job_events.means in ('exit_status', 'task_exit', 'script_exit')
                and coalesce(job_events.amount & 127, 0) = 0
                then job_events.code
        end as exit_code,
        case
            when job_events.means = 'wait_status' then nullif(wait_status & 127, 0)
            when job_events.means = 'exit_status' then nullif(job_events.amount & 127, 0)
            when
                job_events.means in ('signal_status', 'task_signal', 'process_signal')
                then coalesce(signals.number, job_events.code)
        end as signal,
        job_events.means in ('exit_status', 'signal_status', 'script_exit')
        or (job_events.step is not distinct from 'batch') as is_of_job,
        true as is_whole,
        -- From 23.11 a plain "done with step" means status 0, but a node that logs through syslog may have lost a line.
        sources.trust + if(job_events.means in ('step_end', 'task_exit', 'task_signal'), 5, 0) as trust,
        job_events.means = 'wait_status'
        and 4001 in (wait_status, job_events.amount, try_cast(job_events.extra ->> 'slurm_error' as bigint))
            as is_unkillable
    from job_events
    inner join knowledge.sources on job_events.source = sources.name
    left join knowledge.signals
        on
            case job_events.means
                when 'task_signal' then job_events.detail when 'process_signal' then job_events.extra ->> 'signal_name'
            end
            = signals.description and signals.is_real
    where
        job_events.means in (
            'exit_status', 'signal_status', 'wait_status', 'task_exit', 'task_signal', 'script_exit', 'process_signal'
        )
        or job_events.rule = 'step_done_cleanly'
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

-- What overlapping dumps repeat is kept once.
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

select * from (
    select * exclude (wait_status) from from_lines
    union all by name
    select * from from_records
)
-- The controller makes up a status, which reads as a signal, for a job that it ends before any process has run.
where
    run not in (
        select job_events.run from job_events
        where job_events.rule in ('job_script_lost', 'client_unreachable')
    )
