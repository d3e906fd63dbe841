-- One row is a lost node or a failed run of an outage. Those less than a quarter of an hour apart are of the same one.
-- A run that died on a lost node has that node too.
-- Reads: coincidences, burst_runs, blameable_runs, run_hosts
-- Empty without: coincidences, burst_runs
with lost_hosts as (
    select
        run_hosts.nodes,
        coincidences.*
    from run_hosts
    inner join coincidences on run_hosts.node = coincidences.node
),

signs as (
    select * from coincidences
    union all by name
    select
        blameable_runs.cluster,
        blameable_runs.end_time as time,
        blameable_runs.job_key,
        blameable_runs.attempt
    from blameable_runs
    semi join burst_runs using (job_key, attempt)
    union all by name
    -- A job may die some minutes before Slurm drains its node, or be ended some minutes after the node fell silent.
    select
        lost_hosts.cluster,
        lost_hosts.time,
        lost_hosts.node,
        blameable_runs.job_key,
        blameable_runs.attempt
    from blameable_runs
    inner join lost_hosts
        on blameable_runs.nodes = lost_hosts.nodes and blameable_runs.cluster is not distinct from lost_hosts.cluster
    where seconds_between(lost_hosts.time, blameable_runs.end_time) between -300 and 900
),

openings as (
    select
        *,
        coalesce(time > lag(time) over (partition by cluster order by time) + interval 15 minutes, true) as opens
    from signs
)

select
    * exclude (opens),
    concat_ws(
        ':', cluster, strftime(max(time) filter (opens) over (partition by cluster order by time), '%Y-%m-%dT%H:%M')
    ) as outage_key
from openings
