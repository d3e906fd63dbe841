-- Which partitions lost the most hours.
-- percent_change is in hours lost: against the period before, or without --since the last week against the one before.
select
    partition,
    columns('^(jobs|runs|[cg]pu_hours|percent_)')
from costs
where dimension = 'partition'
order by cost desc, jobs desc, partition asc
