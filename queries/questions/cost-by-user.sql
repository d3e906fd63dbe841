-- Whose jobs lost the most hours.
-- percent_change is in hours lost: against the period before, or without --since the last week against the one before.
select
    user_name,
    columns('^(jobs|runs|[cg]pu_hours|percent_)')
from costs
where dimension = 'user'
order by cost desc, jobs desc, user_name asc
