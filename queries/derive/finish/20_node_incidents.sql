-- One row is a spell with the job behind it: the one that its lines name, else the only one that had just ended there.
insert into derived.node_incidents by name
with spells as (
    select
        node_spells.*,
        clusters.name as cluster,
        row_number() over () as spell
    from node_spells
    inner join facts.clusters using (cluster_id)
),

named as (
    select
        spells.spell,
        jobs.job_key,
        jobs.job_id,
        0 as preference,
        abs(seconds_between(jobs.last_time, spells.start_time)) as distance
    from spells
    inner join jobs on spells.raw_id = jobs.raw_id and spells.cluster is not distinct from jobs.cluster
),

-- Slurm gives up on a job's processes a minute or a few after its end. A prolog fails at once.
just_ended as (
    select
        spells.spell,
        attempts.job_key,
        attempts.job_id,
        1 as preference,
        0 as distance,
        attempts.job_key in (
            select jobs.job_key from jobs
            where
                jobs.raw_id in (
                    select coalesce(log_lines.raw, log_lines.job) from facts.log_lines
                    where log_lines.rule = 'slow_clean_up'
                )
        ) as was_slow
    from spells
    inner join
        attempts
        on attempts.end_time between spells.start_time - interval 10 minutes and spells.start_time + interval 5 seconds
    where
        spells.raw_id is null and spells.cluster is not distinct from attempts.cluster
        and list_contains(expand_hosts(attempts.nodes), spells.node)
        and case spells.kind
            when 'kill_task_failed' then seconds_between(attempts.end_time, spells.start_time) >= 20
            when
                'prolog_failure'
                then attempts.cause = 'launch_failure' and seconds_between(attempts.end_time, spells.start_time) < 60
        end
    qualify
        count(*) over (partition by spells.spell) = 1
        or (was_slow and count(*) filter (where was_slow) over (partition by spells.spell) = 1)
),

culprits as (
    select * from (
        select * from named
        union all by name
        select * from just_ended
    )
    qualify row_number() over (partition by spell order by preference, distance, job_key) = 1
)

select
    spells.cluster,
    spells.node,
    spells.kind,
    spells.reason,
    spells.start_time,
    spells.end_time,
    spells.took_node_out,
    spells.evidence.file_id,
    spells.evidence.line_no,
    culprits.job_key,
    culprits.job_id
from spells
left join culprits using (spell);
