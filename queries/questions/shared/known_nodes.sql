-- One row is a node that the configuration marks as known to be in trouble, through the last day of the period.
with marks as (
    select unnest(filters.known_nodes, recursive := true) from filters
),

current_marks as (
    select
        unnest(expand_hosts(marks.hosts)) as node,
        marks.until
    from marks
    cross join timeframe
    where coalesce(marks.until + interval 1 day >= timeframe.bulk_end, true)
)

select
    node,
    max(until) as known_until
from current_marks
group by node
