-- A single row: the period asked for, and the two spans that are compared.
-- With --since, the latest span is the period itself. Without, it is the last week (or day) of what is stored.
-- `bulk_start` and `bulk_end` leave out a few stray jobs far from the rest, which would flatten every trend.
with job_times as (
    select jobs.last_time
    from jobs
    cross join filters
    where
        (filters.cluster is null or jobs.cluster = filters.cluster)
        and jobs.last_time < coalesce(filters.until, 'infinity')
),

fences as (
    select
        quantile_disc(last_time, [0.03, 0.97]) as middle,
        greatest((middle[2] - middle[1]) / 4, interval 2 days) as margin
    from job_times
),

history as (
    select
        min(job_times.last_time) as first_time,
        max(job_times.last_time) + interval 1 second as after_time
    from job_times
    cross join fences
    where job_times.last_time between fences.middle[1] - fences.margin and fences.middle[2] + fences.margin
),

spans as (
    select
        filters.since,
        filters.until,
        history.first_time,
        coalesce(filters.since, history.first_time) as bulk_start,
        greatest(coalesce(filters.until, history.after_time), filters.since) as bulk_end,
        case
            when filters.since is not null then bulk_end - filters.since
            when bulk_end - bulk_start >= interval 320 hours then interval 7 days
            when bulk_end - bulk_start >= interval 46 hours then interval 1 day
        end as span
    from filters
    cross join history
)

select
    bulk_start,
    bulk_end,
    coalesce(since, '-infinity') as start_time,
    coalesce(until, 'infinity') as end_time,
    since is null and until is null as is_everything,
    since is not null as has_start,
    coalesce(bulk_end - span, bulk_start) as latest_start,
    -- Compare with the previous span only if the history covers it; otherwise every figure would look like a rise.
    case when first_time <= latest_start - span * 0.9 and span > interval 0 days then latest_start - span end
        as previous_start
from spans
