-- Why jobs wait: which will start by waiting, which need someone to act, and which never will start.
-- One row is one reason, for the jobs last seen in the queue. `outlook` is never, needs_action, unknown or starts.
with waiting as (
    select scoped_jobs.*
    from scoped_jobs
    cross join timeframe
    where
        scoped_jobs.is_selected
        and (scoped_jobs.pending_reason is not null or (scoped_jobs.cause = 'pending' and scoped_jobs.in_period))
        and coalesce(scoped_jobs.submit_time < timeframe.end_time, true)
),

by_reason as (
    select
        pending_reason as reason,
        cause = 'dependency' as is_doomed,  -- the job that it waits for has failed, whatever its reason says
        count(*) as jobs,
        count(distinct user_name) as users,
        min(submit_time) as waiting_since,
        first(job_id order by submit_time, job_key) as job_id,
        first(cluster order by submit_time, job_key) as cluster
    from waiting
    group by pending_reason, is_doomed
),

explained as (
    select
        by_reason.*,
        reasons.meaning,
        reasons.advice,
        if(by_reason.is_doomed, 'never', coalesce(nullif(reasons.outlook, 'ended'), 'unknown')) as outlook
    from by_reason
    left join knowledge.reasons on regexp_full_match(by_reason.reason, reasons.pattern, 'i')
    qualify
        row_number() over (partition by by_reason.reason, by_reason.is_doomed order by reasons.priority, reasons.name)
        = 1
)

select
    outlook,
    reason,
    jobs,
    users,
    waiting_since,
    job_id,
    meaning,
    advice,
    cluster
from explained
order by list_position(['never', 'needs_action', 'unknown', 'starts'], outlook), jobs desc, reason asc
