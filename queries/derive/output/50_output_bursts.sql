-- One row is one error, with whether it belongs to the burst of errors that ends its stream.
-- A burst is broken wherever the program went on: by a line that shows work, or by enough ordinary lines.
create or replace temp table output_bursts as
with errors as (
    select
        output_errors.*,
        runs.outcome,
        runs.exit_code,
        runs.signal as run_signal,
        -- After a stop, only an error of the script's own, in a run that then failed by itself, can be a cause.
        output_errors.last_stop is not null and (
            (output_errors.is_from_engine and output_errors.last_stop.means = 'engine_stop')
            or output_errors.has_death
            or runs.outcome = 'stopped'
            or (
                output_errors.work_before = output_errors.last_stop.work
                and (
                    output_errors.kind <> 'error' or output_errors.last_stop.means = 'job_stop'
                    or runs.outcome <> 'failed'
                )
            )
        ) as is_after_stop,
        -- A server logs a bad request's traceback and goes on.
        output_errors.is_survived or output_errors.has_later_ready or (
            engines.is_ready and not engines.has_death and output_errors.is_from_engine
            and output_errors.cause not in ('gpu_oom', 'gpu_fault', 'oom')
        ) is true as is_harmless
    from output_errors
    inner join runs on output_errors.run = runs.run
    left join output_engines as engines on output_errors.run = engines.run and engines.is_last
),

gaps as (
    select
        *,
        lead(plain_before) over onward - last_plain as plain_gap,
        lead(work_before) over onward - work_before as work_gap,
        lead(kind in ('peer', 'wrapper', 'abort') or means in ('child_signal', 'engine_signal', 'task_signal'))
            over onward as next_follows,
        bool_or(has_death) over onward as is_engine_dead,
        case
            when plain_gap is null or is_engine_dead then false
            when is_ranks_last or kind in ('peer', 'wrapper') and next_follows then plain_gap > 200 or work_gap > 10
            when kind in ('complaint', 'minor') then plain_gap > if(next_follows, 6, 1) or work_gap > 0
            when next_follows then plain_gap > 40 or work_gap > 3
            when kind = 'preparation' then plain_gap > 20 or work_gap > 0
            else plain_gap > 4 or work_gap > 0
        end as is_outlived
    from errors
    where not is_after_stop and not is_harmless and engines_after = 0
    window onward as (partition by stream order by position)
),

last_bursts as (
    select
        *,
        -- How many ordinary lines may follow the last error: scripts and epilogs print a few whatever happened.
        case
            when is_ranks_last or kind in ('peer', 'wrapper') or means = 'child_signal'
                then if(outcome = 'open', 40, 200)
            when kind = 'preparation' then if(outcome = 'open', 0, 12)
            when kind in ('complaint', 'minor')
                then case when outcome = 'open' then 0 when exit_code in (126, 127) then 40 else 2 end
            when outcome = 'open' then if(has_traceback, 25, 6)
            -- Python exits 1 on an uncaught exception.
            when has_traceback and exit_code not in (0, 1, 255) then 2
            when kind = 'error' then 40
            else 10
        end as plain_allowed,
        is_engine_dead or signal = run_signal
        or (plain_after <= plain_allowed and work_after <= if(is_ranks_last, 10, 0)) as could_close
    from gaps
    qualify not bool_or(is_outlived) over (partition by stream order by position desc)
),

closing as (
    select
        stream,
        position,
        arg_max(could_close is true, position) over whole as is_closing,
        min(plain_after) over whole as burst_plain_after,
        bool_or(has_death) over whole as burst_has_death,
        min(death_time) over whole as burst_death_time,
        bool_or(kind = 'peer') over whole as burst_has_peer,
        bool_or(kind = 'abort') over whole as burst_has_abort,
        min(position) filter (where rule = 'mpi_abort') over whole as mpi_abort_position,
        bool_or(kind in ('peer', 'wrapper')) over whole as burst_has_follower,
        bool_or(cause = 'bad_command' and kind = 'complaint') over whole as burst_has_bad_command
    from last_bursts
    window whole as (partition by stream)
)

select
    errors.*,
    coalesce(closing.is_closing, false) as is_closing,
    closing.* exclude (stream, position, is_closing)
from errors
left join closing on errors.stream = closing.stream and errors.position = closing.position;
