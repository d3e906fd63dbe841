-- Listings cut long values, so the longest is the whole one.
create or replace temp macro uncut(text, freshness) as arg_max(
    text, freshness + (least(length(text), 255)::bigint << 52)
);

-- One row is a run, with what the logs, the records and the files say of it. Nothing is weighed yet.
create or replace temp table run_facts as
-- `if` inside an aggregate is several times quicker than `filter`.
with logged as (
    select
        run,
        any_value(unit) as unit,
        max(if(is_one_task(task), job, null)) as parent_id,
        max(if(is_one_task(task), task, null)) as task,
        min(if(sign in ('submit', 'grant'), time, null)) as submit_time,
        min(if(sign in ('start', 'grant'), time, null)) as start_time,
        min(if(sign in ('launch', 'step_launch'), time, null)) as launch_time,
        max(time) as last_time,
        max(if(sign in ('start', 'grant'), hosts, null)) as nodes,
        max(if(sign = 'start', detail, null)) as partition,
        max(if(sign = 'start', amount, null)) as cpus,
        max(if(sign = 'memory_limit', amount, null)) as memory_megabytes,
        max(if(sign in ('launch', 'step_launch'), uid, null)) as uid,
        min(node) as logging_node,
        bool_or(sign in ('submit', 'grant')) as is_submitted,
        bool_or(rule = 'slurm_allocation_withdrawn') as is_withdrawn,
        bool_or(
            sign not in ('submit', 'note', 'kill', 'end', 'refusal', 'job_state', 'signal_status')
            or step is not null
            or (sign = 'signal_status' and code != 126)
        ) as is_started
    from marks
    group by run
),

ends as (
    select
        marks.run,
        min(marks.time) filter (where sources.role = 'controller') as controller_time,
        min(marks.time) as end_time,
        arg_min(rules.state, (standings.rank, rules.confidence)) filter (where sources.role = 'controller')
            as controller_state,
        arg_min(rules.state, (standings.rank, rules.confidence)) as state,
        bool_or(marks.sign = 'requeue') as is_requeued,
        bool_or(
            rules.state is not null
            and standings.name != 'never_ran'
            and (rules.cause != 'cancelled' or sources.role != 'controller')
        ) as was_running
    from marks
    inner join knowledge.rules on marks.rule = rules.name
    inner join knowledge.sources on marks.source = sources.name
    left join knowledge.standings on rules.standing = standings.name
    where marks.sign in ('end', 'requeue')
    group by marks.run
),

-- A final record outranks a snapshot, and a newer snapshot an older one.
ranked_records as (
    select
        *,
        (case phase when 'ended' then 3 when 'running' then 2 else 1 end::bigint << 48)
        + (coalesce(epoch(seen_time)::bigint, 0) << 2)
        + case source when 'sacct' then 2 when 'scontrol' then 1 else 0 end as freshness
    from run_records
),

recorded as (
    select
        run,
        any_value(unit) as unit,
        any_value(job) as job,
        arg_max(
            job_id, freshness + (case when task is null then 0 when task[2] = '[' then 1 else 2 end::bigint << 52)
        ) as job_id,
        max(if(task is null, null, job)) as parent_id,
        uncut(job_name, freshness) as job_name,
        uncut(user_name, freshness) as user_name,
        uncut(account, freshness) as account,
        uncut(partition, freshness) as partition,
        max(qos) as qos,
        max(uid) as uid,
        arg_max(state, freshness) as state,
        arg_max(phase, freshness) as phase,
        -- sacct's Reason is the last one that was stored, and may be long out of date.
        arg_max(reason, freshness + ((source != 'sacct')::bigint << 52)) filter (where phase = 'queued')
            as pending_reason,
        max(dependency) as dependency,
        min(submit_time) as submit_time,
        arg_max(if(never_started, null, start_time), freshness) as start_time,
        arg_max(end_time, freshness) as end_time,
        arg_max(elapsed_seconds, freshness) as elapsed_seconds,
        arg_max(limit_seconds, freshness) as limit_seconds,
        max(cpu_seconds) as cpu_seconds,
        uncut(nodes, freshness) as nodes,
        arg_max(node_count, freshness) as node_count,
        arg_max(cpus, freshness) as cpus,
        max(gpus) as gpus,
        max(memory_bytes) as memory_bytes,
        max(max_rss_bytes) as max_rss_bytes,
        max(restarts) as restarts,
        max(seen_time) as seen_time,
        arg_max(file_id, freshness) as file_id,
        bool_or(
            not never_started
            and (
                start_time is not null
                or nodes is not null
                or elapsed_seconds > 0
                or state not in ('CANCELLED', 'DEADLINE')
            )
        ) as is_started
    from ranked_records
    group by run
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

named_nodes as (
    select
        run,
        min(hosts) as nodes
    from marks
    where source != 'slurmctld' and hosts is not null
    group by run
),

all_runs as (
    select
        run,
        unit
    from logged
    union
    select
        run,
        unit
    from recorded
    union
    select
        run,
        unit
    from stepped
    union
    select
        run,
        unit
    from filed
    union
    select
        run,
        unit
    from slots
)

select
    all_runs.run,
    all_runs.unit,
    coalesce(slots.reuse, 1) as reuse,
    coalesce(slots.attempt, 1) as attempt,
    coalesce(slots.is_waiting, false) as is_waiting,
    coalesce(
        logged.parent_id || logged.task, if(recorded.parent_id is null, null, recorded.job_id), filed.job_id,
        recorded.job_id, stepped.job_id, all_runs.unit::varchar
    ) as job_id,
    coalesce(logged.parent_id, recorded.parent_id, stepped.parent_id, filed.parent_id) as parent_id,
    coalesce(recorded.job, filed.job, all_runs.unit) as job,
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
    (recorded.file_id, all_runs.run) in (select (run_files.file_id, run_files.run) from run_files
    ) as is_listed_with_output,
    recorded.state as recorded_state,
    recorded.phase as recorded_phase,
    recorded.elapsed_seconds as recorded_seconds,
    coalesce(recorded.uid, logged.uid) as uid,
    coalesce(logged.partition, recorded.partition) as partition,
    coalesce(logged.nodes, recorded.nodes, named_nodes.nodes, logged.logging_node) as nodes,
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
        or (filed.is_started and logged.is_withdrawn is not true)
        or stepped.run is not null,
        false
    ) as is_started
from all_runs
left join logged using (run)
left join ends using (run)
left join recorded using (run)
left join stepped using (run)
left join filed using (run)
left join named_nodes using (run)
left join slots using (run);

-- sbatch answers with an array's id, which is no job beside its tasks.
delete from run_facts
where
    not is_started and recorded_state is null and parent_id is null
    and unit in (
        select tasks.parent_id from run_facts as tasks
        where tasks.unit < 0
    );
