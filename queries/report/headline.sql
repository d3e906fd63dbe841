-- A single row: the period's totals, those of the two spans that are compared, and what the figures leave out.
with job_counts as (
    select
        count(*) filter (in_period) as jobs,
        count(*) filter (in_period and cause = 'running') as running_jobs,
        count(*) filter (in_period and cause not in ('running', 'pending')) as ended_jobs,
        count(*) filter (in_period and cause = 'cancelled' and not is_failure) as cancelled_jobs,
        count(*) filter (in_period and is_failure and confidence != 'certain') as inferred_jobs,
        count(*) filter (in_period and user_name is null) as anonymous_jobs,
        count(*) filter (last_time is null) as undated_jobs,
        count(*) filter (in_period and (last_time < bulk_start or last_time >= bulk_end)) as stray_jobs,
        count(*) filter (cause not in ('running', 'pending') and last_time >= latest_start and last_time < bulk_end)
            as latest_ended_jobs,
        count(*) filter (
            cause not in ('running', 'pending') and last_time >= previous_start and last_time < latest_start
        ) as previous_ended_jobs,
        bool_or(schedulers.has_slurm_commands) as has_slurm_jobs,
        list(distinct cluster order by cluster) filter (in_period and cluster is not null) as clusters
    from scoped_jobs
    cross join timeframe
    left join knowledge.schedulers on scoped_jobs.scheduler = schedulers.name
    where is_selected
),

hours_used as (
    select
        count(*) as ended_runs,
        round(sum(cpu_hours), 2) as used_cpu_hours,
        round(sum(gpu_hours), 2) as used_gpu_hours,
        count(*) filter (cpu_hours is null and wall_hours is distinct from 0) as unsized_ended_runs
    from scoped_runs
    where is_selected and in_period
),

lost as (
    select
        coalesce(sum(jobs) filter (in_period), 0)::bigint as failed_jobs,
        coalesce(sum(jobs) filter (in_latest), 0)::bigint as latest_failed_jobs,
        coalesce(sum(jobs) filter (in_previous), 0)::bigint as previous_failed_jobs,
        round(sum(cpu_hours) filter (in_period), 4) as cpu_hours,
        round(sum(cpu_hours) filter (in_latest), 4) as latest_cpu_hours,
        round(sum(cpu_hours) filter (in_previous), 4) as previous_cpu_hours,
        round(sum(gpu_hours) filter (in_period), 4) as gpu_hours,
        round(sum(gpu_hours) filter (in_latest), 4) as latest_gpu_hours,
        round(sum(gpu_hours) filter (in_previous), 4) as previous_gpu_hours,
        round(sum(wall_hours) filter (in_period), 4) as wall_hours,
        round(sum(wall_hours) filter (in_latest), 4) as latest_wall_hours,
        round(sum(wall_hours) filter (in_previous), 4) as previous_wall_hours,
        coalesce(sum(runs) filter (in_period), 0)::bigint as failed_runs,
        count(*) filter (in_period and is_unsized) as unsized_runs,
        count(*) filter (in_period and runs = 1 and wall_hours is null) as untimed_runs,
        is_nearly_whole(sum(cost) filter (in_period), sum(doubt) filter (in_period)) is not false as has_whole_hours,
        coalesce(sum(doubt) filter (in_latest or in_previous), 0) as change_doubt,
        coalesce(sum(runs) filter (in_period and owner = 'cluster'), 0)::bigint as broken_runs,
        coalesce(sum(runs) filter (in_latest and owner = 'cluster'), 0)::bigint as latest_broken_runs,
        coalesce(sum(runs) filter (in_previous and owner = 'cluster'), 0)::bigint as previous_broken_runs
    from losses
),

changes as (
    select
        cause,
        coalesce(sum(cost) filter (in_previous), 0) as previous_cost,
        coalesce(sum(cost) filter (in_latest), 0) - previous_cost as growth,
        coalesce(sum(doubt) filter (in_latest or in_previous), 0) as doubt
    from losses
    group by cause
),

-- The cause that added most to the rise, or the fall, in hours lost.
mover as (
    select
        case
            when is_sure_change(sum(growth), sum(doubt))
                then round(100 * sum(growth) / nullif(sum(previous_cost), 0))::bigint
        end as percent_change,
        if(percent_change > 0, arg_max(cause, (growth, cause)), arg_min(cause, (growth, cause))) as moving_cause
    from changes
)

select
    timeframe.* exclude (start_time, end_time),
    filters.since as asked_since,
    filters.until as asked_until,
    job_counts.*,
    hours_used.*,
    lost.* exclude (change_doubt),
    mover.*,
    (select count(*) > 1 from facts.clusters) as has_several_clusters,
    comparison.*,
    comparison.obstacle is null and job_counts.previous_ended_jobs > 0 and job_counts.latest_ended_jobs > 0
        as is_comparable,
    is_sure_change(coalesce(lost.latest_cpu_hours, 0) - coalesce(lost.previous_cpu_hours, 0), lost.change_doubt)
        as compares_cpu_hours,
    is_sure_change(
        weighted_hours(0, lost.latest_gpu_hours) - weighted_hours(0, lost.previous_gpu_hours), lost.change_doubt
    ) as compares_gpu_hours,
    exists(
        select * from scoped_jobs
        where scoped_jobs.in_period
    ) as has_data
from timeframe
cross join filters
cross join job_counts
cross join hours_used
cross join lost
cross join mover
cross join comparison
