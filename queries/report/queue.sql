-- One row is how many waiting jobs have one outlook.
select
    outlook,
    sum(jobs)::bigint as jobs
from pending_reasons
group by outlook
order by list_position(['starts', 'needs_action', 'never', 'unknown'], outlook)
