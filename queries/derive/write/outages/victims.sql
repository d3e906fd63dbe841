-- Replaces all runs that were lost to an outage or a suspect node. Blame that is inferred is never certain.
-- Reads: outage_runs, found_outages, suspect_runs, derived.attempts, derived.jobs
-- Empty without: outage_runs, suspect_runs, derived.victims
delete from derived.victims;

insert into derived.victims by name
with lost as (
    select
        job_key,
        attempt,
        cause,
        max(outage_key) as outage_key,
        max(suspect_node) as suspect_node,
        case
            when owner = 'cluster' or confidence = 'possible' then confidence
            when max(outage_key) is null and max(nodes_share) < 0.5 then 'possible'
            else 'likely'
        end as confidence
    from (
        select * from outage_runs
        semi join found_outages using (outage_key)
        union all by name
        select * from suspect_runs
    )
    group by job_key, attempt, cause, owner, confidence
),

last_runs as (
    select
        job_key,
        max(attempt) as attempt
    from derived.attempts
    group by job_key
)

select
    lost.* exclude (cause),
    lost.attempt = coalesce(last_runs.attempt, 1) and lost.cause = jobs.cause as decides_job
from derived.jobs
inner join lost on jobs.job_key = lost.job_key
left join last_runs on lost.job_key = last_runs.job_key;
