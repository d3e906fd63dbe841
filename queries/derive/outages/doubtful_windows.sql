-- One row is a failing window in which too few jobs ended to be sure, and that overlaps none which is sure.
-- Reads: failing_windows
-- Empty without: failing_windows
select
    cluster,
    start_time,
    end_time
from failing_windows
qualify evidence >= greatest(4, voters / 3) and not bool_or(is_sure) over (
    partition by cluster order by start_time
    range between interval 10 minutes preceding and interval 10 minutes following
)
