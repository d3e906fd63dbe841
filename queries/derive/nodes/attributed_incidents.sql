-- One row is an incident with the job behind it: the one that its lines name, else the only one that just ended there.
-- Reads: incident_periods, facts.clusters, facts.log_lines, derived.jobs, derived.runs
-- Empty without: incident_periods
with incidents as (
    select
        incident_periods.*,
        clusters.name as cluster,
        row_number() over () as incident
    from incident_periods
    inner join facts.clusters using (cluster_id)
),

named as (
    select
        incidents.incident,
        jobs.job_key,
        jobs.job_id,
        true as is_named,
        abs(seconds_between(jobs.last_time, incidents.start_time)) as distance
    from incidents
    inner join derived.jobs
        on incidents.raw_id = jobs.raw_id and incidents.cluster is not distinct from derived.jobs.cluster
),

-- Slurm gives up on a job's processes a minute or a few after its end. A prolog fails at once.
just_ended as (
    select
        incidents.incident,
        runs.job_key,
        runs.job_id,
        false as is_named,
        runs.job_key in (
            select jobs.job_key from derived.jobs
            where
                jobs.raw_id in (
                    select coalesce(log_lines.raw, log_lines.job) from facts.log_lines
                    where log_lines.rule = 'slow_clean_up'
                )
        ) as was_slow
    from incidents
    inner join derived.runs
        on
            runs.end_time
            between incidents.start_time - interval 10 minutes and incidents.start_time + interval 5 seconds
    where
        incidents.raw_id is null and incidents.cluster is not distinct from runs.cluster
        and list_contains(expand_hosts(runs.nodes), incidents.node)
        and case incidents.kind
            when 'kill_task_failed' then seconds_between(runs.end_time, incidents.start_time) >= 20
            when 'prolog_failure'
                then runs.cause = 'launch_failure' and seconds_between(runs.end_time, incidents.start_time) < 60
        end
    -- Of several that ended there, take the only one whose clean-up was logged as slow.
    qualify
        count(*) over (partition by incidents.incident) = 1
        or (was_slow and count(*) filter (where was_slow) over (partition by incidents.incident) = 1)
),

culprits as (
    select * from (
        select * from named
        union all by name
        select * from just_ended
    )
    qualify row_number() over (partition by incident order by is_named desc, distance asc, job_key asc) = 1
)

select
    incidents.cluster,
    incidents.node,
    incidents.kind,
    incidents.reason,
    incidents.start_time,
    incidents.end_time,
    incidents.took_node_out,
    incidents.evidence.file_id,
    incidents.evidence.line_no,
    culprits.job_key,
    culprits.job_id
from incidents
left join culprits using (incident)
