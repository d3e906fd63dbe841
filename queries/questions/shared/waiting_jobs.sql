-- One row is a selected job that was last seen in the queue, with what is known of its reason.
with waiting as (
    select
        scoped_jobs.job_key,
        scoped_jobs.job_id,
        scoped_jobs.cluster,
        scoped_jobs.user_name,
        scoped_jobs.submit_time,
        scoped_jobs.pending_reason as reason,
        scoped_jobs.cause = 'dependency' as is_doomed  -- the job that it waits for has failed, whatever its reason says
    from scoped_jobs
    cross join timeframe
    where
        scoped_jobs.is_selected
        and (scoped_jobs.pending_reason is not null or (scoped_jobs.cause = 'pending' and scoped_jobs.in_period))
        and coalesce(scoped_jobs.submit_time < timeframe.end_time, true)
),

known as (
    select
        given.reason,
        reasons.outlook,
        reasons.meaning,
        reasons.advice
    from (select distinct waiting.reason from waiting) as given
    inner join knowledge.reasons on regexp_full_match(given.reason, reasons.pattern, 'i')
    qualify row_number() over (partition by given.reason order by reasons.priority, reasons.name) = 1
)

select
    waiting.*,
    known.meaning,
    known.advice,
    if(waiting.is_doomed, 'never', coalesce(nullif(known.outlook, 'ended'), 'unknown')) as outlook
from waiting
left join known using (reason)
