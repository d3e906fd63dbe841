-- One row is a run that failed in a burst.
-- A window may reach well past a sharp burst, so a burst begins and ends where many users' failures lie close together.
-- Reads: failing_windows, dying_windows, crowded_windows, blameable_runs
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
),

trimmed as (
    select
        *,
        count(distinct user_name) over (partition by burst, nodes) as users_on_nodes
    from densities
    qualify
        end_time between min(end_time) filter (is_dense) over (partition by burst)
        and max(end_time) filter (is_dense) over (partition by burst)
),

placed as (
    select
        *,
        owner = 'cluster' or (
            users_on_nodes >= 3
            and nodes is not distinct from arg_max(nodes, (users_on_nodes, nodes)) over (partition by burst)
        ) as is_local
    from trimmed
),

crowds as (
    select distinct
        cluster,
        crowd
    from crowded_windows
)

-- If failed nodes, or one node that kills every job, account for the burst, the few failures elsewhere are bystanders.
select
    placed.job_key,
    placed.attempt
from placed
inner join crowds on placed.cluster is not distinct from crowds.cluster
window whole as (partition by placed.burst)
qualify placed.is_local or count(distinct placed.user_name) filter (not placed.is_local) over whole >= least(
    count(distinct placed.user_name) over whole / 2,
    crowds.crowd * greatest(1, seconds_between(min(placed.end_time) over whole, max(placed.end_time) over whole) / 600)
)
