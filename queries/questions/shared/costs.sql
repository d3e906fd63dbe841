-- One row is what failures cost for one cause and owner, or one owner, user, account or partition.
with grouped as (
    select
        cause,
        owner,
        user_name,
        account,
        partition,
        case
            when grouping(cause) = 0 then 'cause'
            when grouping(owner) = 0 then 'owner'
            when grouping(user_name) = 0 then 'user'
            when grouping(account) = 0 then 'account'
            else 'partition'
        end as dimension,
        coalesce(sum(jobs) filter (in_period), 0)::bigint as failed_jobs,
        coalesce(sum(runs) filter (in_period), 0)::bigint as failed_runs,
        sum(cpu_hours) filter (in_period) as lost_cpu_hours,
        sum(gpu_hours) filter (in_period) as lost_gpu_hours,
        coalesce(sum(cost) filter (in_period), 0) as period_cost,
        coalesce(sum(cost) filter (in_latest), 0) as latest_cost,
        sum(cost) filter (in_previous) as previous_cost,
        coalesce(sum(jobs) filter (in_previous), 0)::bigint as previous_jobs,
        coalesce(sum(cpu_hours) filter (in_previous), 0) as previous_cpu_hours,
        coalesce(sum(gpu_hours) filter (in_previous), 0) as previous_gpu_hours
    from losses
    group by grouping sets ((cause, owner), (owner), (user_name), (account), (partition))
)

select
    grouped.dimension,
    grouped.cause,
    grouped.owner,
    grouped.user_name,
    grouped.account,
    grouped.partition,
    grouped.failed_jobs as jobs,
    grouped.failed_runs as runs,
    round(grouped.lost_cpu_hours, 3) as cpu_hours,
    round(grouped.lost_gpu_hours, 3) as gpu_hours,
    round(100 * grouped.period_cost / nullif(sum(grouped.period_cost) over (partition by grouped.dimension), 0), 2)
        as percent_of_loss,
    round(100 * grouped.latest_cost / nullif(grouped.previous_cost, 0) - 100)::bigint as percent_change,
    timeframe.has_start and timeframe.previous_start is not null as has_previous,
    case when has_previous then grouped.previous_jobs end as jobs_before,
    case when has_previous then round(grouped.previous_cpu_hours, 3) end as cpu_hours_before,
    case when has_previous then round(grouped.previous_gpu_hours, 3) end as gpu_hours_before,
    round(grouped.period_cost, 4) as cost
from grouped
cross join timeframe
