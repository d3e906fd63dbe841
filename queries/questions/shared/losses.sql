-- One row is a selected job that failed (`jobs` is 1), or a failed run with its hours (`runs` is 1).
-- Both kinds are needed, since a failed job may have had no run or several.
-- `doubt` is how much more a run of unknown size may have cost, if it was as large as the largest known job.
with largest as (
    select
        max(weighted_hours(cpu_hours, gpu_hours) * 3600 / elapsed_seconds) as hourly_cost,
        max(weighted_hours(cpu_hours, gpu_hours) * 3600 / elapsed_seconds / coalesce(node_count, 1))
            as node_hourly_cost,
        avg(elapsed_seconds) / 3600 as usual_hours
    from jobs
    where cpu_hours is not null and elapsed_seconds > 0
),

both_kinds as (
    select
        job_key,
        cause,
        owner,
        user_name,
        account,
        partition,
        in_period,
        last_time as ended,
        1 as jobs,
        0 as runs
    from scoped_jobs
    where is_selected and is_failure
    union all by name
    select
        job_key,
        cause,
        owner,
        user_name,
        account,
        partition,
        in_period,
        ended,
        0 as jobs,
        1 as runs,
        cpu_hours,
        gpu_hours,
        wall_hours,
        cost,
        cpu_hours is null and (wall_hours is distinct from 0) as is_unsized,
        case
            when is_unsized then coalesce(
                coalesce(wall_hours, usual_hours) * least(hourly_cost, count_hosts(nodes) * node_hourly_cost),
                'infinity'
            )
        end as doubt
    from scoped_runs
    cross join largest
    where is_selected and is_failure
)

select
    both_kinds.* replace (
        coalesce(both_kinds.owner, 'unknown') as owner,
        coalesce(both_kinds.cost, 0) as cost,
        coalesce(both_kinds.doubt, 0) as doubt
    ),
    both_kinds.ended >= timeframe.latest_start and both_kinds.ended < timeframe.bulk_end as in_latest,
    both_kinds.ended >= timeframe.previous_start and both_kinds.ended < timeframe.latest_start as in_previous
from both_kinds
cross join timeframe
where both_kinds.in_period or in_previous
