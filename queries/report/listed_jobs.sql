-- One row is something that a figure or a table of the page counts or names, for its list of jobs: a failed job, a
-- failed run that does not stand for its job, or a job that hides a failure or is stuck.
-- The causes take turns, each with its costliest jobs first, and a user's jobs of one name come last after the
-- first ten. That order decides which are explained in full, and which are left out past the limit.
with failed_runs as materialized (
    select
        *,
        count(*) over (partition by job_key) as of_runs
    from scoped_runs
    where is_selected and in_period and is_failure
),

failed_jobs as materialized (
    select
        scoped_jobs.job_key,
        scoped_jobs.cause,
        job_losses.cost,
        job_losses.cpu_hours,
        job_losses.gpu_hours,
        true as is_failed_job,
        failed_runs.job_key is not null as is_failed_run,
        row_number() over (
            partition by scoped_jobs.cause, scoped_jobs.user_name, scoped_jobs.job_name
            order by job_losses.cost desc, scoped_jobs.job_key asc
        ) > 10 as is_more_of_the_same
    from scoped_jobs
    inner join job_losses on scoped_jobs.job_key = job_losses.job_key
    -- Most jobs ran once, and then one row is both the job and its run.
    left join failed_runs
        on
            scoped_jobs.job_key = failed_runs.job_key and failed_runs.of_runs = 1
            and scoped_jobs.cause = failed_runs.cause and scoped_jobs.owner = failed_runs.owner
            and scoped_jobs.last_time is not distinct from failed_runs.ended
            and scoped_jobs.nodes is not distinct from failed_runs.nodes
    where scoped_jobs.in_period and scoped_jobs.is_failure
),

hiding_jobs as (
    select
        job_key,
        true as is_hidden
    from scoped_jobs
    where is_selected and in_period and hidden_failure is not null
),

stuck_jobs as (
    select
        job_key,
        outlook
    from waiting_jobs
    where outlook in ('never', 'needs_action')
),

entries as (
    select
        *,
        row_number() over (partition by cause order by is_more_of_the_same asc, cost desc, job_key asc) as turn
    from failed_jobs
    full join hiding_jobs using (job_key)
    full join stuck_jobs using (job_key)
    union all by name
    select
        job_key,
        attempt,
        cause,
        owner,
        outage_key,
        nodes,
        ended,
        wall_hours,
        cost,
        cpu_hours,
        gpu_hours,
        true as is_failed_run
    from failed_runs
    anti join failed_jobs on failed_runs.job_key = failed_jobs.job_key and failed_jobs.is_failed_run
)

select
    jobs.job_key,
    jobs.job_id,
    jobs.raw_id,
    entries.attempt,  -- null where the row is the job
    jobs.cluster,
    jobs.job_name,
    jobs.user_name,
    jobs.account,
    jobs.partition,
    if(entries.attempt is null, jobs.nodes, entries.nodes) as nodes,
    coalesce(entries.cause, jobs.hidden_failure, jobs.cause) as cause,
    if(entries.attempt is null, jobs.confidence, null) as confidence,
    coalesce(entries.owner, jobs.owner) as owner,
    if(entries.attempt is null, jobs.outage_key, entries.outage_key) as outage_key,
    if(entries.attempt is null, jobs.suspect_node, null) as suspect_node,
    if(entries.attempt is null, jobs.summary, null) as summary,
    if(entries.attempt is null, jobs.exit_code, null) as exit_code,
    if(entries.attempt is null, jobs.elapsed_seconds, (entries.wall_hours * 3600)::bigint) as elapsed_seconds,
    coalesce(entries.ended, jobs.last_time) as end_time,
    round(entries.cpu_hours, 3) as cpu_hours,
    round(entries.gpu_hours, 3) as gpu_hours,
    round(coalesce(entries.cost, 0), 4) as cost,
    -- As short-requests words what the job ran out of.
    case when jobs.cause = 'oom' then format_memory(jobs.memory_bytes) end as short_memory,
    case when jobs.cause = 'timeout' then format_duration(jobs.limit_seconds) end as short_time,
    entries.is_failed_job is true as is_failed_job,
    entries.is_failed_run is true as is_failed_run,
    entries.is_hidden is true as is_hidden,
    entries.outlook
from entries
inner join jobs on entries.job_key = jobs.job_key
order by entries.turn asc, entries.cost desc, entries.job_key asc, entries.attempt asc
