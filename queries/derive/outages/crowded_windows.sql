-- One row is ten minutes, from a failure on, in which more users than usual had a job fail.
-- This is only a cheap first look, which spares failing_windows most of the history. A user may count twice.
-- Reads: blameable_runs
-- Empty without: blameable_runs
with failures as (
    select
        cluster,
        min(end_time) as start_time
    from blameable_runs
    where user_name is not null
    group by cluster, user_name, tick(end_time, 10)
),

usual as (
    select
        cluster,
        count(*) / count(distinct start_time::date) / 144 as users,
        greatest(4, users + 3 * sqrt(users)) as crowd
    from failures
    group by cluster
),

counted as (
    select
        cluster,
        start_time,
        count(*) over (
            partition by cluster order by start_time range between current row and interval 10 minutes following
        ) as users
    from failures
)

select
    counted.cluster,
    min(counted.start_time) as start_time,
    min(counted.start_time) + interval 10 minutes as end_time,
    any_value(usual.crowd) as crowd  -- how many users that takes
from counted
inner join usual on counted.cluster is not distinct from usual.cluster
where counted.users >= usual.crowd
group by counted.cluster, tick(counted.start_time, 1)
