-- One row is a job number, and the time from which its facts are kept. A job or array is kept or removed whole.
create or replace temp table kept_numbers as
with dated as (
    select
        clusters.cluster_id,
        jobs.job_key,
        jobs.raw_id,
        jobs.last_time,
        coalesce(jobs.parent_id, job_number(jobs.job_id)) as family,
        least(jobs.submit_time, jobs.start_time, jobs.last_time) as first_time,
        jobs.last_time >= $cutoff
        -- A job that may still be running has to keep its start.
        or (jobs.cause in ('running', 'pending') and $cutoff < $now and jobs.last_time > $now - interval 60 days)
            as is_recent
    from jobs
    inner join facts.clusters on jobs.cluster is not distinct from clusters.name
    where jobs.last_time is not null
),

judged as (
    select
        *,
        coalesce(last_time >= min(first_time) filter (where is_recent) over (partition by cluster_id, family), false)
            as stays
    from dated
),

numbered as (
    select
        *,
        unnest([family, raw_id]) as job
    from judged
)

select
    cluster_id,
    job,
    list(job_key) filter (where stays) as job_keys,
    case
        when bool_and(stays) then timestamp '-infinity'
        when not bool_or(stays) then timestamp 'infinity'
        -- The id was used again, so keep only its later job. The extra day allows for sources in other time zones.
        else min(first_time) filter (where stays) - interval 1 day
    end as from_time
from numbered
where job is not null
group by cluster_id, job;
