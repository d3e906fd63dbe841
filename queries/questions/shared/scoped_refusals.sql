-- One row is a refused submission of the period that is known to match the filters.
select refusals.*
from refusals
cross join filters
cross join timeframe
where
    (filters.cluster is null or refusals.cluster = filters.cluster)
    and (filters.user_name is null or refusals.user_name = filters.user_name)
    and (filters.account is null or refusals.account = filters.account)
    and coalesce(filters.of_cause, 'submit_rejected') = 'submit_rejected'
    and filters.partition is null and filters.on_nodes is null
    and coalesce(refusals.time >= timeframe.start_time and refusals.time < timeframe.end_time, timeframe.is_everything)
