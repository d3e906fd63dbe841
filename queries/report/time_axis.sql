-- A single row: the charts' time axis, in the finest round steps that make at most 62 bars.
with steps as (
    select unnest([
        5, 15, 60, 300, 900, 1800, 3600, 10800, 21600, 43200, 86400, 604800, 2419200, 7862400, 31449600, 3144960000
    ]) as step_seconds
)

select
    steps.step_seconds,
    to_seconds(steps.step_seconds) as step,
    time_bucket(step, timeframe.bulk_start) as axis_start,
    time_bucket(step, timeframe.bulk_end - interval 1 microsecond) + step as axis_end
from steps
cross join timeframe
where
    epoch(timeframe.bulk_end - timeframe.bulk_start) / steps.step_seconds <= 62
    -- Steps of half a day are hard to read, so use whole days from a fortnight on.
    and (steps.step_seconds != 43200 or timeframe.bulk_end - timeframe.bulk_start < interval 14 days)
order by steps.step_seconds
limit 1
