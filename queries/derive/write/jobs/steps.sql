-- One row is a step of a run. Where a step is listed several times, a record of its end outranks the others.
-- Reads: run_steps, relisted, runs
-- Empty without: run_steps
insert into steps by name
with latest as (
    select * replace (if(phase = 'ended', exit_status, null) as exit_status) from run_steps
    anti join relisted using (run)
    union all by name
    select
        run,
        step,
        arg_max(state, if(phase = 'ended', 1, 0)) as state,
        max(if(phase = 'ended', exit_status, null)) as exit_status,
        min(start_time) as start_time,
        max(end_time) as end_time,
        max(max_rss_bytes) as max_rss_bytes
    from run_steps
    semi join relisted using (run)
    group by run, step
),

decoded as (
    select
        *,
        status_signal(exit_status) as written_signal,
        status_code(exit_status) as written_code
    from latest
)

select
    runs.job_key,
    runs.job_id,
    runs.attempt,
    decoded.step,
    decoded.state,
    decoded.start_time,
    decoded.end_time,
    decoded.max_rss_bytes,
    restored_code(decoded.written_code, runs.exit_code) as exit_code,
    real_signal(restored_code(decoded.written_code, runs.exit_code), decoded.written_signal) as signal
from decoded
inner join runs using (run);
