-- One row is what failures cost for one cause and owner, or one owner, user, account or partition.
-- `jobs` counts every job that failed so or lost a run so, since the hours are those of all these runs.
-- A share, a rank or a change is null where runs of unknown size could overturn it.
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
        count(distinct job_key) filter (in_period) as hit_jobs,
        coalesce(sum(jobs) filter (in_period), 0)::bigint as failed_jobs,
        coalesce(sum(runs) filter (in_period), 0)::bigint as failed_runs,
        sum(cpu_hours) filter (in_period) as lost_cpu_hours,
        sum(gpu_hours) filter (in_period) as lost_gpu_hours,
        coalesce(sum(cost) filter (in_period), 0) as period_cost,
        count(*) filter (in_period and is_unsized) as unsized_runs,
        coalesce(sum(doubt) filter (in_period), 0) as period_doubt,
        coalesce(sum(doubt) filter (in_latest or in_previous), 0) as change_doubt,
        coalesce(sum(cost) filter (in_latest), 0) as latest_cost,
        sum(cost) filter (in_previous) as previous_cost,
        count(distinct job_key) filter (in_previous) as previous_jobs,
        coalesce(sum(cpu_hours) filter (in_previous), 0) as previous_cpu_hours,
        coalesce(sum(gpu_hours) filter (in_previous), 0) as previous_gpu_hours
    from losses
    group by grouping sets ((cause, owner), (owner), (user_name), (account), (partition))
),

totalled as (
    select
        *,
        sum(period_cost) over dimensions as total_cost,
        max(period_cost) over dimensions as top_cost
    from grouped
    window dimensions as (partition by dimension)
),

judged as (
    select
        *,
        is_nearly_whole(total_cost, sum(period_doubt) over dimensions)
        and bool_and(period_cost = top_cost or period_cost + period_doubt <= top_cost) over dimensions as is_ranked
    from totalled
    window dimensions as (partition by dimension)
)

select
    judged.dimension,
    judged.cause,
    judged.owner,
    judged.user_name,
    judged.account,
    judged.partition,
    judged.hit_jobs as jobs,
    judged.failed_runs as runs,
    round(judged.lost_cpu_hours, 3) as cpu_hours,
    round(judged.lost_gpu_hours, 3) as gpu_hours,
    case when judged.is_ranked then round(100 * judged.period_cost / nullif(judged.total_cost, 0), 2) end
        as percent_of_loss,
    case
        when
            comparison.obstacle is null
            and is_sure_change(judged.latest_cost - judged.previous_cost, judged.change_doubt)
            then round(100 * judged.latest_cost / nullif(judged.previous_cost, 0) - 100)::bigint
    end as percent_change,
    timeframe.has_start and comparison.obstacle is null as has_previous,
    case when has_previous then judged.previous_jobs end as jobs_before,
    case when has_previous then round(judged.previous_cpu_hours, 3) end as cpu_hours_before,
    case when has_previous then round(judged.previous_gpu_hours, 3) end as gpu_hours_before,
    judged.unsized_runs,
    judged.failed_jobs,
    case when judged.is_ranked then round(judged.period_cost, 4) end as cost
from judged
cross join timeframe
cross join comparison
