-- One row is a logged request to cancel that ended its run.
-- Reads: cancellations
-- Empty without: cancellations
select
    run,
    'cancelled' as cause,
    rule,
    'stopped' as standing,
    source,
    file_id,
    line_no,
    time,
    text,
    if(is_confirmed, 'certain', 'likely') as confidence,
    case when uid = owner_uid then 'user' when uid = 0 or uid != owner_uid then 'policy' end as owner,
    coalesce(cancellation_phrase(uid::varchar, uid = owner_uid), 'cancelled') as phrase,
    json_object('canceller', uid) as fields
from cancellations
