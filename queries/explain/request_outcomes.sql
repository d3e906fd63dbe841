-- One row is the requests of a subject that had one outcome. The commonest come first.
-- Empty without: requests
with outcomes as (
    select
        job_key,
        outcome,
        is_retryable,
        count(*) as requests,
        min(line_no) as first_line,
        max(line_no) as last_line,
        min(path) as path,
        arg_min(error, line_no) as example
    from requests
    semi join subjects using (job_key)
    group by job_key, outcome, is_retryable
)

select
    outcomes.*,
    known.meaning,
    known.advice,
    (
        select arg_max(files.note, files.file_id) from facts.files
        where files.path = outcomes.path
    ) as file_problem
from outcomes
inner join knowledge.request_outcomes as known on outcomes.outcome = known.name
order by outcomes.requests desc, outcomes.outcome asc
