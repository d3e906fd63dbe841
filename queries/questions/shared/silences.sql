-- One row is an hour or more in which a log has no line, or in which no job ended (source `jobs`).
-- It is unusual if it lasted a day and twenty times that source's median pause, or half a day and ten times what 99%
-- of its pauses stay under. The time before a source's first line is a silence with no start.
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
        last_time as time
    from scoped_jobs
    where cause not in ('running', 'pending')
),

-- Sources with nothing in the spans that are compared, or in the four weeks before the period, are ignored.
active_periods as (
    select
        activity.source,
        min(activity.time) as first_time,
        max(activity.time) as last_time
    from activity
    cross join timeframe
    where
        activity.time >= least(timeframe.bulk_start - interval 28 days, timeframe.previous_start)
        and activity.time < timeframe.bulk_end
    group by activity.source, epoch_ms(activity.time) // 600000
),

pauses as (
    select
        active_periods.source,
        active_periods.last_time as start_time,
        lead(active_periods.first_time, 1, timeframe.bulk_end) over (
            partition by active_periods.source order by active_periods.first_time
        ) as end_time
    from active_periods
    cross join timeframe
    union all
    select
        source,
        null as start_time,
        min(first_time) as end_time
    from active_periods
    group by source
),

measured as (
    select
        pauses.*,
        least(timeframe.bulk_start, timeframe.previous_start) as horizon,
        epoch(pauses.end_time - coalesce(pauses.start_time, horizon)) / 3600 as hours,
        quantile_disc(epoch(pauses.end_time - pauses.start_time) / 3600, [0.5, 0.99]) over (partition by pauses.source)
            as usual_hours
    from pauses
    cross join timeframe
)

select
    source,
    start_time,
    end_time,
    hours >= least(greatest(24, 20 * usual_hours[1]), greatest(12, 10 * usual_hours[2])) as is_unusual
from measured
where hours >= 1
