-- Periods for which a source has nothing, so that the other figures may be too low.
-- One row is one silence of a log, or of all job records (source `jobs`). It counts if it lasted an hour and ten or
-- more jobs ended meanwhile, or if it lasted a day and twenty times that source's usual pause.
with activity as (
    select
        log_lines.source,
        log_lines.time
    from log_lines
    cross join filters
    where filters.cluster is null or log_lines.cluster = filters.cluster
    union all
    select
        'jobs' as source,
        unnest([start_time, last_time]) as time
    from scoped_jobs
),

-- Sources with nothing in the period or the four weeks before it are ignored.
active_periods as (
    select
        activity.source,
        min(activity.time) as first_time,
        max(activity.time) as last_time
    from activity
    cross join timeframe
    where activity.time >= timeframe.bulk_start - interval 28 days and activity.time < timeframe.bulk_end
    group by activity.source, epoch_ms(activity.time) // 600000
),

pauses as (
    select
        active_periods.source,
        greatest(active_periods.last_time, timeframe.bulk_start) as paused,
        lead(active_periods.first_time, 1, timeframe.bulk_end) over (
            partition by active_periods.source order by active_periods.first_time
        ) as resumed,
        epoch(resumed - paused) / 3600 as hours,
        epoch(resumed - active_periods.last_time) / 3600 as whole_hours
    from active_periods
    cross join timeframe
),

silences as (
    select
        *,
        quantile_disc(whole_hours, 0.5) over (partition by source) as usual_hours
    from pauses
    qualify hours >= 1
),

job_ends as (
    select
        end_time,
        sum(count(*)) over (order by end_time)::bigint as ends_so_far
    from scoped_jobs
    where end_time is not null and exists (select * from silences)
    group by end_time
)

select
    silences.source,
    silences.paused as start_time,
    silences.resumed as end_time,
    round(silences.hours, 1) as hours,
    coalesce(closing.ends_so_far, 0) - coalesce(opening.ends_so_far, 0) as jobs_meanwhile
from silences
asof left join job_ends as opening on silences.paused + interval 1 minute >= opening.end_time
asof left join job_ends as closing on silences.resumed - interval 1 minute >= closing.end_time
where jobs_meanwhile >= 10 or silences.hours >= greatest(24, 20 * silences.usual_hours)
order by silences.hours desc, silences.source asc, silences.paused asc
