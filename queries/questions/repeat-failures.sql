-- The same work failing the same way again and again, worst first.
-- One row is one user's job name and cause. A busy user's everyday failures are left out: the work must fail this way
-- most of the time, ten submissions in a row, or in twenty tasks of one array. An array is one submission.
with ended_jobs as (
    select
        job_key,
        cause,
        submission,
        last_time,
        is_failure,
        hash(cluster, user_name, job_name) as work
    from scoped_jobs
    where
        is_selected and in_period and (is_failure or cause = 'success')
        and coalesce(user_name, job_name) is not null
        and outage_key is null and suspect_node is null
),

placed as (
    select
        *,
        count(*) over (partition by work) as work_jobs,
        row_number() over (partition by work order by last_time, submission, cause) as place
    from ended_jobs
),

failures as (
    select
        *,
        -- The jobs of an unbroken series with one cause share this number.
        place - row_number() over (partition by work, cause order by place) as streak
    from placed
    where is_failure
),

long_streaks as (
    select
        work,
        cause
    from failures
    group by work, cause, streak
    having count(distinct submission) >= 10
)

select
    jobs.user_name,
    jobs.job_name,
    failures.cause,
    count(*) as jobs,
    count(distinct failures.submission) as submissions,
    max(failures.work_jobs) as of_jobs,
    round(sum(job_losses.cpu_hours), 1) as cpu_hours,
    round(sum(job_losses.gpu_hours), 1) as gpu_hours,
    min(failures.last_time) as start_time,
    max(failures.last_time) as end_time,
    arg_max(jobs.job_id, (failures.last_time, jobs.job_id)) as job_id,
    jobs.cluster
from failures
inner join jobs on failures.job_key = jobs.job_key
inner join job_losses on failures.job_key = job_losses.job_key
group by jobs.cluster, jobs.user_name, jobs.job_name, failures.work, failures.cause
having
    (failures.work, failures.cause) in (select (long_streaks.work, long_streaks.cause) from long_streaks)
    or list_max(map_values(histogram(jobs.parent_id))) >= 20
    or (submissions >= 5 and count(*) >= 0.5 * of_jobs)
    or ((submissions >= 3 or count(*) >= 20) and count(*) >= 0.9 * of_jobs)
order by submissions desc, count(*) desc, jobs.user_name asc, jobs.job_name asc, failures.cause asc
