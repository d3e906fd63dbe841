-- The tables that hang on a job's runs.
insert into derived.attempts by name
select
    runs.job_key,
    runs.cluster,
    runs.job_id,
    runs.attempt,
    verdicts.state,
    runs.exit_code,
    runs.signal,
    runs.nodes,
    runs.start_time,
    runs.end_time,
    runs.elapsed_seconds,
    verdicts.cause,
    verdicts.confidence,
    verdicts.owner,
    runs.cpus::double * runs.elapsed_seconds / 3600 as cpu_hours,
    runs.gpus::double * runs.elapsed_seconds / 3600 as gpu_hours
from runs
inner join verdicts using (run)
semi join slots using (run)
where runs.is_started;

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
    if(
        decoded.written_code > 0 and runs.exit_code = decoded.written_code::integer + 128,
        runs.exit_code,
        decoded.written_code
    ) as exit_code,
    real_signal(
        if(runs.exit_code = decoded.written_code::integer + 128, runs.exit_code, decoded.written_code),
        decoded.written_signal
    ) as signal
from decoded
inner join runs using (run);

insert into derived.exit_statuses by name
select
    runs.job_key,
    runs.job_id,
    runs.attempt,
    status_claims.step,
    status_claims.source,
    status_claims.raw,
    status_claims.file_id,
    status_claims.line_no,
    if(
        not status_claims.is_whole and runs.exit_code = status_claims.exit_code + 128,
        runs.exit_code,
        status_claims.exit_code
    ) as exit_code,
    real_signal(
        if(
            not status_claims.is_whole and runs.exit_code = status_claims.exit_code + 128,
            runs.exit_code,
            status_claims.exit_code
        ),
        status_claims.signal
    ) as signal
from status_claims
inner join runs using (run)
where status_claims.raw is not null and status_claims.sign != 'step_end';

insert into derived.findings by name
select
    runs.job_key,
    runs.job_id,
    runs.attempt,
    ranked.cause,
    ranked.rule,
    ranked.source,
    ranked.time,
    ranked.file_id,
    ranked.line_no,
    ranked.text,
    ranked.is_chosen,
    ranked.summary,
    ranked.advice,
    case
        when ranked.may_be_root and ranked.cause = verdicts.cause then 'root'
        when
            ranked.standing = 'consequence' or (ranked.may_be_root and ranked.standing != 'clean_up')
            then 'consequence'
        else 'side'
    end as role
from ranked
inner join runs using (run)
inner join verdicts using (run)
-- A bare status or a plain "cancelled" only repeats the root in other words.
where
    ranked.cause != 'success' and (
        ranked.cause = verdicts.cause
        or not (
            ranked.standing in ('exit_status', 'task_failed', 'step_cancelled', 'unexplained')
            or ranked.cause in ('cancelled', 'sigkill', 'signal')
        )
    );
