-- One row is a job whose id has several runs, with what they say together. `last_period` is its last run or the wait
-- after it. `deciding_run` gives the job's cause: one that was requeued and still waits takes that of its last run.
-- Reads: runs, verdicts, run_periods
-- Empty without: run_periods
with merged as (
    select
        runs.job_key,
        arg_max(runs.run, runs.attempt) as last_period,
        arg_max(runs.run, runs.attempt) filter (where not runs.is_waiting) as last_run,
        arg_max(runs.run, runs.attempt) filter (
            where not runs.is_waiting or verdicts.cause not in ('pending', 'launch_failure')
        ) as deciding_run,
        arg_max(runs.job_id, (runs.parent_id is not null, not contains(runs.job_id, '['), runs.attempt)) as job_id,
        max(runs.parent_id) as parent_id,
        uncut(runs.user_name, runs.attempt) as user_name,
        max(runs.uid) as uid,
        min(runs.submit_time) as submit_time,
        count(*) filter (where runs.is_started) as attempts
    from runs
    inner join verdicts using (run)
    semi join run_periods using (run)
    group by runs.job_key
)

select
    merged.*,
    runs.state,
    runs.pending_reason,
    coalesce(runs.end_time, runs.last_time) as last_time
from merged
inner join runs on merged.last_period = runs.run
