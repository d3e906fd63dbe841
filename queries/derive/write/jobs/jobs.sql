-- One row is a job, as of its last run.
-- Reads: runs, verdicts, multi_run_jobs, job_details, cancellations
insert into derived.jobs by name
-- The controller logs one submission for a whole array.
with array_submissions as (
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
    job_details.* exclude (unit, reuse, cancelled_by),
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
    verdicts.hidden_failure,
    verdicts.failed_node,
    is_failure(verdicts.cause, verdicts.owner) as failed,
    case
        when verdicts.cause != 'cancelled' then null
        when verdicts.owner = 'user' and runs.user_name is not null then runs.user_name
        else coalesce(
            cancellers.name, if(coalesce(job_details.cancelled_by, cancellations.uid::varchar) = '0', 'root', null),
            job_details.cancelled_by, cancellations.uid::varchar
        )
    end as cancelled_by,
    if(runs.unit >= 0, runs.unit, null) as raw_id,
    coalesce(merged.job_id, runs.job_id) as job_id,
    coalesce(merged.parent_id, runs.parent_id) as parent_id,
    if(runs.job >= 0, try_cast(split_part(coalesce(merged.job_id, runs.job_id), '_', 2) as bigint), null) as array_task,
    coalesce(merged.user_name, runs.user_name, users.name, coalesce(merged.uid, runs.uid)::varchar) as user_name,
    if(merged.job_key is null or merged.last_period = merged.deciding_run, verdicts.state, merged.state) as state,
    coalesce(merged.submit_time, runs.submit_time, array_submissions.submit_time) as submit_time,
    coalesce(
        runs.end_time,
        merged.last_time,
        greatest(runs.last_time, runs.start_time + to_seconds(coalesce(runs.elapsed_seconds, 0)), runs.submit_time)
    ) as last_time,
    greatest(coalesce(merged.attempts, runs.is_started::integer), runs.restarts + runs.is_started::integer) as attempts,
    if(states.phase = 'queued', coalesce(merged.pending_reason, runs.pending_reason), null) as pending_reason,
    coalesce(runs.node_count, try_cast(count_hosts(runs.nodes) as integer)) as node_count,
    runs.cpus::double * runs.elapsed_seconds / 3600 as cpu_hours,
    runs.gpus::double * runs.elapsed_seconds / 3600 as gpu_hours
from runs
left join multi_run_jobs as merged using (job_key)
inner join verdicts on coalesce(merged.deciding_run, runs.run) = verdicts.run
left join job_details on runs.unit = job_details.unit and runs.reuse = job_details.reuse
left join knowledge.states on coalesce(merged.state, runs.state) = states.name
left join knowledge.users on coalesce(merged.uid, runs.uid) = users.uid
left join cancellations on verdicts.run = cancellations.run
left join knowledge.users as cancellers
    on coalesce(try_cast(job_details.cancelled_by as bigint), cancellations.uid) = cancellers.uid
left join array_submissions on runs.parent_id = array_submissions.parent_id and runs.reuse = array_submissions.reuse
where runs.run = coalesce(merged.last_run, runs.run);
