-- One row is one outcome, with the ids of the requests that had it. A request that ever succeeded counts as ok.
with latest as (
    select
        request_id,
        if(bool_or(outcome = 'ok'), 'ok', arg_max(outcome, (list_position($paths, path), line_no))) as outcome
    from requests
    where request_id is not null
    group by request_id
)

select
    outcomes.name,
    outcomes.is_retryable,
    outcomes.meaning,
    outcomes.advice,
    list(latest.request_id) as request_ids
from latest
inner join knowledge.request_outcomes as outcomes on latest.outcome = outcomes.name
group by all
order by count(*) desc, outcomes.name asc;
