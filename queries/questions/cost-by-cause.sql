-- What failures cost, by cause and by who can fix them.
-- percent_change is in hours lost: against the period before, or without --since the last week against the one before.
select
    cause,
    owner,
    columns('^(jobs|runs|[cg]pu_hours|percent_)')
from costs
where dimension = 'cause'
order by cost desc, jobs desc, cause asc, owner asc
