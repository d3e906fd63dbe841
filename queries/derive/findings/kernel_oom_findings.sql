-- One row is a kernel OOM kill that names no job, and a run that it is tied to by process id, or by node and time.
-- Reads: kernel_lines, job_events, runs
-- Empty without: kernel_lines
with victims as (
    select * from kernel_lines as victim
    -- A line close by with the same process id (`amount`) may name the job, and line_findings then has the kill.
    anti join kernel_lines as named
        on
            victim.file_id = named.file_id and victim.amount = named.amount
            and abs(victim.line_no - named.line_no) < 5 and named.job is not null
    where victim.means = 'oom_kill' and victim.job is null
),

-- The shell prints the process id of a child that was killed.
by_process as (
    select
        runs.run,
        victims.*,
        runs.outcome = 'failed' and victims.time is not null and runs.end_time is not null as is_sure
    from job_events
    inner join victims on try_cast(job_events.extra ->> 'pid' as bigint) = victims.amount
    inner join runs using (run)
    where
        job_events.means = 'process_signal' and (job_events.extra ->> 'signal_name') = 'Killed'
        and coalesce(victims.uid = runs.uid, true)
        and coalesce(
            victims.time between runs.start_time - interval 15 minutes and runs.end_time + interval 15 minutes
            -- dmesg and the scheduler may print times in different zones.
            or (
                to_seconds(abs(seconds_between(victims.time, runs.end_time))) < interval 15 hours
                and list_contains(expand_hosts(runs.nodes), victims.node)
            ),
            list_contains(expand_hosts(runs.nodes), victims.node),
            true
        )
),

-- Without a process id, the kill must come just before a run ended by SIGKILL.
by_moment as (
    select
        runs.run,
        victims.*,
        false as is_sure
    from runs
    inner join
        victims
        on victims.time between runs.end_time - interval 2 minutes and runs.end_time + interval 10 seconds
    where
        runs.signal = 9
        and runs.outcome = 'failed'
        and victims.time >= runs.start_time - interval 2 seconds is not false
        and coalesce(victims.uid = runs.uid, true)
        and coalesce(
            list_contains(expand_hosts(runs.nodes), victims.node),
            -- When the node is not known, the times must agree to a few seconds.
            seconds_between(victims.time, runs.end_time) < if(victims.uid = runs.uid, 10, 3),
            false
        )
        -- If the shell gave a process id, a kill on an unknown node must match it.
        and not exists (
            select 1 from job_events
            where
                job_events.run = runs.run
                and job_events.means = 'process_signal'
                and (job_events.extra ->> 'pid') is not null
                and victims.node is null
        )
)

select
    run,
    cause,
    rule,
    standing,
    owner,
    source,
    file_id,
    line_no,
    time,
    message as text,
    summary,
    fields,
    advice,
    if(is_sure, 'certain', 'likely') as confidence
from (
    select * from by_process
    union all
    select * from by_moment
)
