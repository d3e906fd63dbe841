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
        marks.sign,
        marks.plain_after,
        marks.hosts,
        if(marks.sign = 'wait_status', try_cast(marks.detail as bigint) & 4294967295, null) as wait_status,
        case
            when marks.rule = 'job_exited' then 'WEXITSTATUS ' || marks.code
            when marks.rule = 'job_signalled' then 'WTERMSIG ' || marks.code
            when marks.sign = 'exit_status' then concat_ws(':', marks.code, marks.amount)
            when marks.sign = 'step_end' then 'done with step'
            else coalesce(marks.detail, marks.code::varchar, marks.extra ->> 'signal_name')
        end as raw,
        case
            when marks.sign = 'wait_status' then if(wait_status & 127 = 0, (wait_status >> 8) & 255, null)
            when marks.sign = 'step_end' then 0
            when
                marks.sign in ('exit_status', 'task_exit', 'script_exit') and coalesce(marks.amount & 127, 0) = 0
                then marks.code
        end as exit_code,
        case
            when marks.sign = 'wait_status' then nullif(wait_status & 127, 0)
            when marks.sign = 'exit_status' then nullif(marks.amount & 127, 0)
            when
                marks.sign in ('signal_status', 'task_signal', 'process_signal')
                then coalesce(signals.number, marks.code)
        end as signal,
        marks.sign in ('exit_status', 'signal_status', 'script_exit')
        or (marks.step is not distinct from 'batch') as is_of_job,
        true as is_whole,
        -- From 23.11 a plain "done with step" means status 0, but a node that logs through syslog may have lost a line.
        sources.trust + if(marks.sign in ('step_end', 'task_exit', 'task_signal'), 5, 0) as trust,
        marks.sign = 'wait_status'
        and 4001 in (wait_status, marks.amount, try_cast(marks.extra ->> 'slurm_error' as bigint)) as is_unkillable
    from marks
    inner join knowledge.sources on marks.source = sources.name
    left join knowledge.signals
        on
            case marks.sign
                when 'task_signal' then marks.detail when 'process_signal' then marks.extra ->> 'signal_name'
            end
            = signals.description and signals.is_real
    where
        marks.sign in (
            'exit_status', 'signal_status', 'wait_status', 'task_exit', 'task_signal', 'script_exit', 'process_signal'
        )
        or marks.rule = 'step_done_cleanly'
),

statements as (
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
        'record' as sign,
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
        nullif(try_cast(split_part(raw, ':', 2) as integer), 0) as signal,
        if(signal is null, try_cast(split_part(raw, ':', 1) as utinyint), null) as exit_code,
        coalesce(statements.step, 'batch') = 'batch' as is_of_job,
        coalesce(statements.exit_status_is_whole, true) or exit_code not between 1 and 127 is not false as is_whole,
        sources.trust + if(is_whole, 0, 3) + if(statements.step is null, 0, 0.5) as trust
    from distinct_statements as statements
    inner join knowledge.sources on statements.source = sources.name
)

select * exclude (wait_status) from from_lines
union all by name
select * from from_records;

-- One row is a run's own ending, with its sources reconciled.
create or replace temp table endings as
with choices as (
    select
        run,
        -- Slurm's own marks stand in for a status, so any real one is better.
        arg_min(rowid, trust::double + if(signal > 31, 100, 0)) as row_id,
        min(if(source != 'job_output' and sign != 'record', time, null)) as end_time,
        bool_or(sign in ('exit_status', 'signal_status') and trust = 1) as is_logged_by_controller
    from status_claims
    where is_of_job and coalesce(exit_code, signal) is not null
    group by run
),

best as (
    select
        choices.* exclude (row_id),
        struct_pack(
            claims.exit_code,
            claims.signal,
            claims.is_whole,
            claims.source,
            claims.file_id,
            claims.line_no,
            claims.time,
            claims.text
        ) as claim
    from status_claims as claims
    inner join choices on claims.rowid = choices.row_id
),

-- Up to 25.05 sacct takes 128 off a code of 128 or more. Steps, srun and the shell can tell which was meant.
hints as (
    select
        best.run,
        bool_or(other.is_whole and other.exit_code = best.claim.exit_code) as is_as_written,
        bool_or(other.signal = best.claim.exit_code or other.exit_code = best.claim.exit_code + 128)
            as had_128_taken_off
    from best
    inner join status_claims as other using (run)
    where not best.claim.is_whole and not other.is_of_job
    group by best.run
),

readings as (
    select
        best.*,
        run_facts.limit_seconds - run_facts.recorded_seconds
        <= least(600, run_facts.limit_seconds / 10) as is_near_limit,
        not best.claim.is_whole
        and hints.is_as_written is not true
        and hints.had_128_taken_off is not true as is_ambiguous,
        case
            when best.claim.is_whole or hints.is_as_written then 0
            when hints.had_128_taken_off or best.claim.exit_code in (6, 9, 11, 15) then 128
            when best.claim.exit_code in (10, 12) and is_near_limit then 128
            else 0
        end + best.claim.exit_code as exit_code
    from best
    inner join run_facts using (run)
    left join hints using (run)
)

select * from readings;

-- One row is a run whose script left no status, and the last word of its output on how it ended.
create or replace temp table last_words as
select
    run,
    arg_min(struct_pack(exit_code, signal), (signal is not distinct from 15, line_no)) as claim
from status_claims
anti join endings using (run)
where
    source = 'job_output' and plain_after <= 3 and coalesce(exit_code, signal) is not null
    -- Scripts kill their server once a batch is through, so there the output's own rules judge a signal.
    and not (sign = 'process_signal' and run in (
        select run_files.run from run_files
        where run_files.kind = 'results'
        union all
        select run_output.run from run_output
        where run_output.sign = 'engine_stop'
    ))
group by run;
