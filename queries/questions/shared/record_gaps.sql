-- One row is a part of the period, or of the span before it, for which the records of jobs seem to be missing.
select
    greatest(silences.start_time, least(timeframe.bulk_start, timeframe.previous_start)) as start_time,
    silences.end_time,
    silences.end_time >= timeframe.bulk_start + interval 1 hour as in_period,
    silences.end_time >= timeframe.previous_start + interval 1 hour as in_compared_spans
from silences
cross join timeframe
where silences.source = 'jobs' and silences.is_unusual and (in_period or in_compared_spans)
