-- A single row: whether the records of the two spans are whole enough to compare them.
with job_counts as (
    select
        scoped_jobs.in_period,
        scoped_jobs.last_time >= timeframe.previous_start and scoped_jobs.last_time < timeframe.bulk_end as in_spans,
        count(*) as jobs,
        -- No source says whether these match the filters. A log alone gives a job no name, and for its user a uid.
        count(*) filter (
            (filters.user_name is not null and scoped_jobs.user_name is null)
            or (
                not regexp_full_match(filters.user_name, '[0-9]+')
                and regexp_full_match(scoped_jobs.user_name, '[0-9]+') and scoped_jobs.job_name is null
            )
            or (filters.account is not null and scoped_jobs.account is null)
        ) as unattributed
    from scoped_jobs
    cross join filters
    cross join timeframe
    where scoped_jobs.cause not in ('running', 'pending')
    group by all
)

select
    -- A few of them are not worth a warning on every user's page.
    if(
        sum(unattributed) filter (in_period) > 0.02 * sum(jobs) filter (in_period),
        sum(unattributed) filter (in_period),
        0
    )::bigint as unattributed_jobs,
    case
        when not coalesce(bool_or(in_spans), false) then 'no_history'
        when exists (
            select * from record_gaps
            where record_gaps.in_compared_spans
        ) then 'gap'
        when sum(unattributed) filter (in_spans) > 0.02 * sum(jobs) filter (in_spans) then 'unattributed'
    end as obstacle
from job_counts
