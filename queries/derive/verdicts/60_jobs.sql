-- One row is a job, as of its last run. One that was requeued and still waits takes the cause that ended that run.
insert into jobs by name
with several as (
    select
        runs.job_key,
        arg_max(runs.run, runs.attempt) as last_slot,
        arg_max(runs.run, runs.attempt) filter (where not runs.is_waiting) as last_run,
        arg_max(runs.run, runs.attempt) filter (
            where not runs.is_waiting or verdicts.cause not in ('pending', 'launch_failure')
        ) as deciding_slot,
        arg_max(runs.job_id, (runs.parent_id is not null, not contains(runs.job_id, '['), runs.attempt)) as job_id,
        max(runs.parent_id) as parent_id,
        uncut(runs.job_name, runs.attempt) as job_name,
        uncut(runs.user_name, runs.attempt) as user_name,
        max(runs.uid) as uid,
        max(runs.account) as account,
        min(runs.submit_time) as submit_time,
        count(*) filter (where runs.is_started) as attempts
    from runs
    inner join verdicts using (run)
    semi join slots using (run)
    group by runs.job_key
),

waits as (
    select
        several.*,
        runs.state,
        runs.pending_reason,
        runs.dependency,
        coalesce(runs.end_time, runs.last_time) as last_time
    from several
    inner join runs on several.last_slot = runs.run
),

-- The controller logs one submission for a whole array.
array_submissions as (
    select
        unit as parent_id,
        reuse,
        min(submit_time) as submit_time
    from runs
    where unit = parent_id
    group by all
)

select
    runs.job_key,
    runs.cluster,
    runs.scheduler,
    runs.qos,
    runs.partition,
    runs.nodes,
    runs.start_time,
    runs.end_time,
    runs.exit_code,
    runs.signal,
    runs.elapsed_seconds,
    runs.limit_seconds,
    runs.cpu_seconds,
    runs.cpus,
    runs.gpus,
    runs.memory_bytes,
    runs.max_rss_bytes,
    verdicts.cause,
    verdicts.confidence,
    verdicts.owner,
    verdicts.summary,
    verdicts.rule,
    if(runs.unit >= 0, runs.unit, null) as raw_id,
    coalesce(waits.job_id, runs.job_id) as job_id,
    coalesce(waits.parent_id, runs.parent_id) as parent_id,
    coalesce(waits.job_name, runs.job_name) as job_name,
    coalesce(waits.user_name, runs.user_name, users.name, coalesce(waits.uid, runs.uid)::varchar) as user_name,
    coalesce(runs.account, waits.account) as account,
    if(waits.job_key is null or waits.last_slot = waits.deciding_slot, verdicts.state, waits.state) as state,
    coalesce(waits.submit_time, runs.submit_time, array_submissions.submit_time) as submit_time,
    coalesce(
        runs.end_time,
        waits.last_time,
        greatest(runs.last_time, runs.start_time + to_seconds(coalesce(runs.elapsed_seconds, 0)), runs.submit_time)
    ) as last_time,
    greatest(coalesce(waits.attempts, runs.is_started::integer), runs.restarts + runs.is_started::integer) as attempts,
    if(states.phase = 'queued', coalesce(waits.pending_reason, runs.pending_reason), null) as pending_reason,
    coalesce(waits.dependency, runs.dependency) as dependency,
    coalesce(runs.node_count, try_cast(count_hosts(runs.nodes) as integer)) as node_count,
    runs.cpus::double * runs.elapsed_seconds / 3600 as cpu_hours,
    runs.gpus::double * runs.elapsed_seconds / 3600 as gpu_hours
from runs
left join waits using (job_key)
inner join verdicts on coalesce(waits.deciding_slot, runs.run) = verdicts.run
left join knowledge.states on coalesce(waits.state, runs.state) = states.name
left join knowledge.users on coalesce(waits.uid, runs.uid) = users.uid
left join array_submissions on runs.parent_id = array_submissions.parent_id and runs.reuse = array_submissions.reuse
where runs.run = coalesce(waits.last_run, runs.run);

insert into derived.reused_ids
select distinct
    runs.job_key,
    slots.job_from,
    slots.job_to
from slots
inner join runs using (run)
where isfinite(slots.job_from) or isfinite(slots.job_to);
