-- Short periods in which unusually many users' jobs failed, as when a file system or the network goes away.
-- One row is one burst. In each ten minutes every user counts once: the share of their jobs that failed then is
-- compared with their usual share. So neither one big array nor a busy afternoon makes a burst.
with endings as (
    select
        scoped_runs.*,
        epoch(scoped_runs.ended)::bigint // 300 as tick
    from scoped_runs
    cross join timeframe
    where
        scoped_runs.user_name is not null
        and scoped_runs.ended between timeframe.bulk_start - interval 28 days and timeframe.end_time
        -- These can coincide harmlessly: jobs that start together after maintenance also time out together.
        and scoped_runs.cause not in ('timeout', 'deadline', 'preempted')
        and (scoped_runs.cause = 'success' or is_failure(scoped_runs.cause, scoped_runs.owner))
),

-- Windows are two five-minute ticks long and overlap, so that no burst is cut in half.
votes as (
    select
        endings.cluster,
        endings.user_name,
        endings.tick - shifts.shift as first_tick,
        avg(endings.is_failure::integer) as failed_share
    from endings
    cross join (values (0), (1)) as shifts (shift)
    group by all
),

habits as (
    select
        cluster,
        user_name,
        count(*) as windows,
        sum(failed_share) as failed,
        sum(failed) over (partition by cluster) / sum(windows) over (partition by cluster) as overall_share
    from votes
    group by cluster, user_name
),

rates as (
    select
        votes.cluster,
        votes.first_tick,
        count(*) as voters,
        count(*) filter (votes.failed_share > 0) as failing_users,
        avg(votes.failed_share) as seen_rate,
        avg((habits.failed - votes.failed_share + 4 * habits.overall_share) / (habits.windows + 3)) as due_rate,
        count(*) over (partition by votes.cluster) as windows_tested
    from votes
    inner join habits on votes.user_name = habits.user_name and votes.cluster is not distinct from habits.cluster
    group by votes.cluster, votes.first_tick
),

-- Hoeffding's bound on the chance of such a rate, times the number of windows, must be below 5%.
alarms as (
    select
        cluster,
        first_tick,
        coalesce(first_tick - lag(first_tick) over (partition by cluster order by first_tick) > 3, true) as opens
    from rates
    where case
        when failing_users >= 5 and seen_rate >= 1.5 * due_rate
            then voters * divergence(seen_rate, due_rate) > ln(windows_tested / 0.05)
    end
),

burst_ticks as (
    select
        cluster,
        unnest([first_tick, first_tick + 1]) as tick,
        sum(opens::integer) over (order by cluster, first_tick) as burst
    from alarms
),

ticks as (
    select distinct * from burst_ticks
),

burst_failures as (
    select
        endings.*,
        ticks.burst,
        count(*) over (partition by ticks.burst, endings.tick) as in_tick
    from endings
    inner join ticks on endings.tick = ticks.tick and endings.cluster is not distinct from ticks.cluster
    where endings.is_failure
),

-- Leave out the ticks with few failures, so that the start and the end are those of the burst itself.
busy as (
    select *
    from burst_failures
    qualify in_tick >= max(in_tick) over (partition by burst) / 8
)

select
    min(ended) as start_time,
    max(ended) as end_time,
    count(distinct job_key) as jobs,
    count(distinct user_name) as users,
    len(list_distinct(flatten(list(expand_hosts(nodes)) filter (nodes is not null)))) as nodes,
    mode(cause order by cause) as cause,
    round(sum(cpu_hours), 1) as cpu_hours,
    round(sum(gpu_hours), 1) as gpu_hours,
    cluster
from busy
group by cluster, burst
having bool_or(is_selected and in_period)
order by users desc, min(ended) asc
