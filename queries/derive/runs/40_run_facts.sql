-- One row is a run, with what the logs, the records and the files say of it. Nothing is weighed yet.
create or replace temp table run_facts as
with ends as (
    select
        marks.run,
        min(marks.time) filter (where sources.role = 'controller') as controller_time,
        min(marks.time) as end_time,
        arg_min(rules.state, (standings.rank, rules.confidence)) filter (where sources.role = 'controller')
            as controller_state,
        arg_min(rules.state, (standings.rank, rules.confidence)) as state,
        bool_or(marks.means = 'requeue') as is_requeued,
        bool_or(
            rules.state is not null
            and standings.name != 'never_ran'
            and (rules.cause != 'cancelled' or sources.role != 'controller')
        ) as was_running
    from marks
    inner join knowledge.rules on marks.rule = rules.name
    inner join knowledge.sources on marks.source = sources.name
    left join knowledge.standings on rules.standing = standings.name
    where marks.means in ('end', 'requeue')
    group by marks.run
),

stepped as (
    select
        run,
        any_value(unit) as unit,
        max(job_id) as job_id,
        max(if(task is null, null, job)) as parent_id,
        max(max_rss_bytes) as max_rss_bytes
    from run_steps
    group by run
),

filed as (
    select
        run,
        any_value(unit) as unit,
        any_value(job) as job,
        max(coalesce(named_id, job || task)) as job_id,
        max(if(task is null, null, job)) as parent_id,
        bool_or(
            shows_a_run
            or (job >= 0 and run in (
                select run_output.run from run_output
                where run_output.part_job_id is not null
            ))
        ) as is_started
    from run_files
    group by run
),

listed as (
    select distinct
        run,
        file_id
    from run_files
),

noted as (
    select
        run,
        min(if(source != 'slurmctld', hosts, null)) as nodes,
        bool_or(rule = 'slurm_allocation_withdrawn') as is_withdrawn
    from marks
    where (source != 'slurmctld' and hosts is not null) or rule = 'slurm_allocation_withdrawn'
    group by run
)

select
    run,
    coalesce(recorded.unit, logged.unit, stepped.unit, filed.unit, slots.unit) as unit,
    coalesce(slots.reuse, 1) as reuse,
    coalesce(slots.attempt, 1) as attempt,
    coalesce(slots.is_waiting, false) as is_waiting,
    coalesce(
        logged.parent_id || logged.task, if(recorded.parent_id is null, null, recorded.job_id), filed.job_id,
        recorded.job_id, stepped.job_id, coalesce(logged.unit, filed.unit, slots.unit)::varchar
    ) as job_id,
    coalesce(logged.parent_id, recorded.parent_id, stepped.parent_id, filed.parent_id) as parent_id,
    coalesce(recorded.job, filed.job, logged.unit, stepped.unit, slots.unit) as job,
    recorded.job_name,
    recorded.user_name,
    recorded.account,
    recorded.qos,
    recorded.dependency,
    recorded.pending_reason,
    recorded.limit_seconds,
    recorded.cpu_seconds,
    recorded.node_count,
    recorded.gpus,
    recorded.restarts,
    recorded.seen_time,
    -- In a transcript, what a job printed is usually shown after the listing.
    listed.run is not null as is_listed_with_output,
    recorded.state as recorded_state,
    recorded.phase as recorded_phase,
    recorded.elapsed_seconds as recorded_seconds,
    coalesce(recorded.uid, logged.uid) as uid,
    coalesce(logged.partition, recorded.partition) as partition,
    coalesce(logged.nodes, recorded.nodes, noted.nodes, logged.logging_node) as nodes,
    coalesce(recorded.cpus, logged.cpus) as cpus,
    coalesce(recorded.memory_bytes, nullif(logged.memory_megabytes, 0) * 1048576) as memory_bytes,
    greatest(recorded.max_rss_bytes, stepped.max_rss_bytes) as max_rss_bytes,
    -- The controller's clock is the cluster's; sacct prints in the zone of whoever ran it.
    seconds_between(recorded.start_time, logged.start_time) as disagreement,
    to_seconds(if(abs(disagreement - round(disagreement / 900) * 900) <= 5, round(disagreement / 900) * 900, 0))
        as zone_shift,
    coalesce(recorded.submit_time + zone_shift, logged.submit_time) as submit_time,
    coalesce(recorded.start_time + zone_shift, logged.start_time, logged.launch_time) as start_time,
    coalesce(recorded.end_time + zone_shift, ends.controller_time) as end_time,
    ends.end_time as noticed_end_time,
    logged.last_time,
    ends.controller_state,
    ends.state as logged_state,
    coalesce(ends.is_requeued, false) or (recorded.state is not distinct from 'REQUEUED') as is_requeued,
    coalesce(logged.is_submitted, false) as is_submitted,
    not coalesce(slots.is_waiting, false) and coalesce(
        logged.is_started
        or ends.was_running
        or recorded.is_started
        or (filed.is_started and noted.is_withdrawn is not true)
        or stepped.run is not null,
        false
    ) as is_started
from recorded
full join logged using (run)
full join stepped using (run)
full join filed using (run)
full join slots using (run)
left join ends using (run)
left join noted using (run)
left join listed on recorded.run = listed.run and recorded.file_id = listed.file_id;

-- sbatch answers with an array's id, which is no job beside its tasks.
delete from run_facts
where
    not is_started and recorded_state is null and parent_id is null
    and unit in (
        select tasks.parent_id from run_facts as tasks
        where tasks.unit < 0
    );
