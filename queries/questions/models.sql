-- Inference runs by model: how many failed and why, how long the model takes to load, and how its requests fared.
-- One row is one model. A job that started several counts under its last; one with only results has no model.
with engines as (
    select
        job_key,
        last(model order by attempt, engine_run) filter (model is not null) as model,
        median(load_seconds) as load_seconds
    from engine_runs
    group by job_key
),

answers as (
    select
        job_key,
        count(*) as requests,
        count(*) filter (outcome != 'ok') as failed_requests
    from requests
    group by job_key
)

select
    engines.model,
    count(*) as jobs,
    count(*) filter (scoped_jobs.is_failure) as failures,
    mode(scoped_jobs.cause order by scoped_jobs.cause) filter (scoped_jobs.is_failure) as cause,
    round(median(engines.load_seconds))::bigint as load_seconds,
    sum(answers.requests)::bigint as requests,
    sum(answers.failed_requests)::bigint as failed_requests,
    round(sum(scoped_jobs.gpu_hours) filter (scoped_jobs.is_failure), 1) as gpu_hours
from scoped_jobs
left join engines on scoped_jobs.job_key = engines.job_key
left join answers on scoped_jobs.job_key = answers.job_key
where scoped_jobs.is_selected and scoped_jobs.in_period and coalesce(engines.job_key, answers.job_key) is not null
group by engines.model
order by failures desc, jobs desc, engines.model asc
