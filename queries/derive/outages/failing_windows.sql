-- One row is ten minutes in which a far larger share than usual of the jobs that ended had failed.
-- Every user counts once, with the share of their jobs that failed, so one big array is one vote. A busy afternoon
-- has more failures but the same share. Chance gives such a share with a probability below exp(-evidence).
-- Reads: crowded_windows, blameable_runs, derived.runs
-- Empty without: crowded_windows
with outcomes as not materialized (
    select
        cluster,
        user_name,
        end_time,
        0 as failures
    from derived.runs
    where cause = 'success' and user_name is not null
    union all
    select
        cluster,
        user_name,
        end_time,
        1 as failures
    from blameable_runs
    where user_name is not null
),

habits as (
    select
        cluster,
        user_name,
        count(*) as runs,
        sum(failures) as failed,
        (sum(avg(failures)) over (partition by cluster) + 1) / (count(*) over (partition by cluster) + 2) as usual_share
    from outcomes
    group by cluster, user_name
),

window_ticks as (
    select
        *,
        unnest([tick(start_time, 10), tick(end_time, 10)]) as tick
    from crowded_windows
),

votes as (
    select
        window_ticks.cluster,
        window_ticks.start_time,
        window_ticks.end_time,
        outcomes.user_name,
        count(*) as runs,
        sum(outcomes.failures) as failed
    from outcomes
    inner join window_ticks
        on
            tick(outcomes.end_time, 10) = window_ticks.tick
            and outcomes.cluster is not distinct from window_ticks.cluster
    where outcomes.end_time between window_ticks.start_time and window_ticks.end_time
    group by all
),

rates as (
    select
        votes.cluster,
        votes.start_time,
        votes.end_time,
        count(*) as voters,
        count(*) filter (votes.failed > 0) as failing_users,
        avg(votes.failed / votes.runs) as seen_rate,
        -- The user's share at other times. With few runs, it is pulled towards that of the average user.
        avg((habits.failed - votes.failed + 4 * habits.usual_share) / (habits.runs - votes.runs + 4)) as due_rate
    from votes
    inner join habits on votes.user_name = habits.user_name and votes.cluster is not distinct from habits.cluster
    group by all
)

select
    cluster,
    start_time,
    end_time,
    voters,
    voters * divergence(seen_rate, due_rate) as evidence,
    evidence > 15 as is_sure  -- with a window every ten minutes, chance does that less than once in ten years
from rates
where failing_users >= 4 and seen_rate >= least(3 * due_rate, due_rate + 0.4)
