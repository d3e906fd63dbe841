-- One row is a job that $job_id may mean: by its id or raw id, as a task of that array, or as a task still waiting.
with near as materialized (
    -- These three tests are cheap enough for millions of jobs.
    select * from jobs
    where
        starts_with(job_id, $job_id)
        or raw_id = try_cast($job_id as bigint)
        or parent_id = try_cast(split_part($job_id, '_', 1) as bigint)
),

matches as (
    select
        job_key,
        job_id,
        cluster,
        last_time,
        case
            when parent_id = try_cast($job_id as bigint) then 1
            when job_id = $job_id then 1
            when raw_id = try_cast($job_id as bigint) then 2
            else 3
        end as preference
    from near
    left join knowledge.schedulers on near.scheduler = schedulers.name
    where
        ($cluster::varchar is null or cluster = $cluster)
        and (
            job_id = $job_id or parent_id = try_cast($job_id as bigint) or raw_id = try_cast($job_id as bigint)
            or (schedulers.has_short_ids and length($job_id) >= 8 and starts_with(job_id, $job_id))
            or if(
                parent_id = try_cast(split_part($job_id, '_', 1) as bigint) and contains(job_id, '['),
                is_in_tasks('_' || split_part($job_id, '_', 2), job_task(job_id, parent_id)),
                false
            )
        )
)

select * exclude (preference) from matches
qualify preference = min(preference) over ()
order by last_time nulls first, length(job_id), job_id
