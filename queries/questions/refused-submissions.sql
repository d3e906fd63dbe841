-- Submissions that the scheduler refused, by reason.
-- One row is one reason. The log does not always say whose they were, so --user and --account may give too few.
select
    reason,
    count(*) as submissions,
    min(time) as start_time,
    max(time) as end_time
from scoped_refusals
group by reason
order by submissions desc, reason asc
