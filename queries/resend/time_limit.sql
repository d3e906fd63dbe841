-- At most one row: the time limit for $requests more requests, from the latest engine that served the results.
with served as (
    select
        job_key,
        count_if(outcome = 'ok') as successes
    from requests
    group by job_key
),

paces as (
    select
        engine_runs.load_seconds,
        engine_runs.serving_seconds / if(engine_runs.answered > 0, engine_runs.answered, served.successes)
            as request_seconds
    from engine_runs
    inner join served on engine_runs.job_key = served.job_key
    where engine_runs.load_seconds >= 0 and engine_runs.serving_seconds > 0 and served.successes > 0
    order by engine_runs.ready_time desc
    limit 1
)

select
    load_seconds,
    request_seconds,
    format_duration(ceil((load_seconds + request_seconds * $requests) * 1.25 / 60) * 60) as time_limit
from paces;
