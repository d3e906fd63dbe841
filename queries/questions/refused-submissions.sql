-- Submissions that the scheduler refused, by reason.
-- One row is one reason. The log does not say whose they were, so --user, --account and --partition give no rows.
select
    refusals.reason,
    count(*) as submissions,
    min(refusals.time) as start_time,
    max(refusals.time) as end_time
from refusals
cross join filters
cross join timeframe
where
    coalesce(filters.user_name, filters.account, filters.partition) is null
    and (filters.cluster is null or refusals.cluster = filters.cluster)
    and coalesce(refusals.time >= timeframe.start_time and refusals.time < timeframe.end_time, timeframe.is_everything)
group by refusals.reason
order by submissions desc, refusals.reason asc
