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
        count(*) as jobs,
        count(distinct user_name) as users,
        min(submit_time) as waiting_since,
        first(job_id order by submit_time, job_key) as job_id
    from waiting
    group by pending_reason
)

select
    by_reason.reason,
    coalesce(nullif(reasons.outlook, 'ended'), 'unknown') as outlook,
    by_reason.* exclude (reason),
    reasons.meaning,
    reasons.advice
from by_reason
left join knowledge.reasons as reasons on regexp_full_match(by_reason.reason, reasons.pattern, 'i')
qualify row_number() over (partition by by_reason.reason order by reasons.priority, reasons.name) = 1
order by
    case reasons.outlook when 'never' then 1 when 'needs_action' then 2 when 'starts' then 4 else 3 end,
    by_reason.jobs desc,
    by_reason.reason asc
