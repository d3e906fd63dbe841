-- One row is a run that failed in a burst.
-- A window may reach well past a sharp burst, so a burst begins and ends where many users' failures lie close together.
-- Reads: failing_windows, dying_windows, blameable_runs
-- Empty without: failing_windows
with burst_windows as (
    select
        cluster,
        start_time,
        end_time
    from failing_windows
    where is_sure
    union all
    select * from dying_windows
),

openings as (
    select
        *,
        coalesce(start_time > lag(end_time) over (partition by cluster order by start_time), true) as opens
    from burst_windows
),

bursts as (
    select
        *,
        sum(opens::integer) over (order by cluster, start_time) as burst
    from openings
),

failures as (
    select
        blameable_runs.*,
        bursts.burst,
        count(distinct blameable_runs.user_name) over (
            partition by bursts.burst order by blameable_runs.end_time
            range between interval 1 minute preceding and interval 1 minute following
        ) as users_near
    from blameable_runs
    asof inner join bursts
        on blameable_runs.cluster is not distinct from bursts.cluster and blameable_runs.end_time >= bursts.start_time
    where blameable_runs.end_time <= bursts.end_time
),

densities as (
    select
        *,
        users_near >= max(users_near) over (
            partition by burst order by end_time
            range between interval 10 minutes preceding and interval 10 minutes following
        ) / 5 as is_dense
    from failures
)

select
    job_key,
    attempt
from densities
qualify
    end_time between min(end_time) filter (is_dense) over (partition by burst)
    and max(end_time) filter (is_dense) over (partition by burst)
