-- One row is a selected job that failed (`jobs` is 1), or a failed run with its hours (`runs` is 1).
-- Both kinds are needed, since a failed job may have had no run or several.
with both_kinds as (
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
        cost
    from scoped_runs
    where is_selected and is_failure
)

select
    both_kinds.* replace (coalesce(both_kinds.owner, 'unknown') as owner, coalesce(both_kinds.cost, 0) as cost),
    both_kinds.ended >= timeframe.latest_start and both_kinds.ended < timeframe.bulk_end as in_latest,
    both_kinds.ended >= timeframe.previous_start and both_kinds.ended < timeframe.latest_start as in_previous
from both_kinds
cross join timeframe
where both_kinds.in_period or in_previous
