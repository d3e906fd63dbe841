-- What failures cost, by who can fix them: the user, the cluster, or a policy.
-- percent_change is in hours lost: against the period before, or without --since the last week against the one before.
select
    owner,
    columns('^(jobs|runs|[cg]pu_hours|percent_)')
from costs
where dimension = 'owner'
order by cost desc, jobs desc, owner asc
