-- One row is a failed job that the page has room for. The causes take turns, each with its costliest jobs first.
-- Within a cause, a user's jobs of one name come last after the first ten.
with failed as (
    select
        scoped_jobs.job_key,
        scoped_jobs.cause,
        job_losses.cost,
        job_losses.cpu_hours,
        job_losses.gpu_hours,
        row_number() over (
            partition by scoped_jobs.cause, scoped_jobs.user_name, scoped_jobs.job_name
            order by job_losses.cost desc, scoped_jobs.job_key asc
        ) > 10 as is_more_of_the_same
    from scoped_jobs
    inner join job_losses on scoped_jobs.job_key = job_losses.job_key
    where scoped_jobs.in_period and scoped_jobs.is_failure
),

chosen as (
    select
        *,
        row_number() over (partition by cause order by is_more_of_the_same asc, cost desc, job_key asc) as turn
    from failed
    order by turn asc, cost desc, job_key asc
    limit 1000
)

select
    jobs.job_key,
    jobs.job_id,
    jobs.cluster,
    jobs.job_name,
    jobs.user_name,
    jobs.account,
    jobs.partition,
    jobs.nodes,
    jobs.cause,
    jobs.confidence,
    jobs.owner,
    jobs.summary,
    jobs.exit_code,
    jobs.elapsed_seconds,
    jobs.last_time as end_time,
    round(chosen.cpu_hours, 3) as cpu_hours,
    round(chosen.gpu_hours, 3) as gpu_hours,
    round(chosen.cost, 4) as cost
from chosen
inner join jobs on chosen.job_key = jobs.job_key
order by chosen.turn asc, chosen.cost desc, chosen.job_key asc
