-- Jobs that look successful but hide an OOM kill, a failed step or failed requests.
-- One row is one job that the scheduler calls completed, with the most serious thing that its last run hides.
with completed as (
    select *
    from scoped_jobs
    where is_selected and in_period and (cause = 'success' or (is_failure and state = 'COMPLETED'))
),

problems as (
    select
        job_key,
        attempt,
        'oom_kill' as hides,
        1 as gravity,
        text as detail
    from findings
    where cause = 'oom'
    union all
    select
        job_key,
        attempt,
        if(state = 'OUT_OF_MEMORY', 'oom_kill', 'failed_step') as hides,
        if(state = 'OUT_OF_MEMORY', 0, 4) as gravity,
        concat_ws(' ', 'step', step, state, 'exit code ' || nullif(exit_code, 0), 'signal ' || nullif(signal, 0))
            as detail
    from steps
    -- SIGKILL and SIGTERM are how the scheduler clears away steps that are still there when the script ends.
    where
        state in ('OUT_OF_MEMORY', 'FAILED', 'TIMEOUT')
        or (step != 'extern' and (exit_code > 0 or signal > 0) and coalesce(signal, 0) not in (9, 15))
    union all
    select
        job_key,
        null as attempt,
        'failed_requests' as hides,
        3 as gravity,
        format('{:,} of {:,} requests failed', count(*) filter (outcome != 'ok'), count(*)) as detail
    from requests
    group by job_key
    having bool_or(outcome != 'ok')
    union all
    select
        job_key,
        null as attempt,
        'failed_work' as hides,
        2 as gravity,
        summary as detail
    from completed
    where cause not in ('success', 'requests_failed')
)

select
    completed.job_id,
    completed.user_name,
    completed.job_name,
    problems.hides,
    problems.detail,
    completed.last_time as end_time,
    completed.cluster
from completed
inner join problems on completed.job_key = problems.job_key
where coalesce(problems.attempt >= completed.attempts, true)
qualify row_number() over (partition by completed.job_key order by problems.gravity, problems.detail) = 1
order by problems.gravity asc, completed.last_time desc, completed.job_key asc
