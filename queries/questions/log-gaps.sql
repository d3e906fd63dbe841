-- Periods for which a source has nothing, so that the other figures may be too low.
-- One row is one silence of a log, or of all job records (source `jobs`). It counts if it lasted an hour of the period,
-- and either ten or more jobs ended meanwhile or it is far longer than that source's usual pauses.
with in_period as (
    select
        silences.source,
        silences.is_unusual,
        greatest(silences.start_time, timeframe.bulk_start) as paused,
        silences.end_time as resumed,
        epoch(resumed - paused) / 3600 as hours
    from silences
    cross join timeframe
    where silences.start_time is not null and hours >= 1
),

job_ends as (
    select
        end_time,
        sum(count(*)) over (order by end_time)::bigint as ends_so_far
    from scoped_jobs
    where end_time is not null and exists (select * from in_period)
    group by end_time
)

select
    in_period.source,
    in_period.paused as start_time,
    in_period.resumed as end_time,
    round(in_period.hours, 1) as hours,
    coalesce(closing.ends_so_far, 0) - coalesce(opening.ends_so_far, 0) as jobs_meanwhile
from in_period
asof left join job_ends as opening on in_period.paused + interval 1 minute >= opening.end_time
asof left join job_ends as closing on in_period.resumed - interval 1 minute >= closing.end_time
where jobs_meanwhile >= 10 or in_period.is_unusual
order by in_period.hours desc, in_period.source asc, in_period.paused asc
