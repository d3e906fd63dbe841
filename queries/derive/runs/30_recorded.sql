-- An order in which `rank` counts before `freshness`. As one number it is much quicker than a row of values.
create or replace temp macro ranked_first(rank, freshness) as (rank::hugeint << 100) + freshness;

-- Listings cut long values, so the longest is the whole one.
create or replace temp macro uncut(text, freshness) as arg_max(text, ranked_first(length(text), freshness));

-- One row is a run of which the job or a step is listed more than once. Merging is dear, and most runs need none.
create or replace temp table relisted as
select run from run_records
group by run
having count(*) > 1
union
select run from run_steps
group by run, step
having count(*) > 1;

-- One row is a run, with what its records say. A final record outranks a snapshot, a newer snapshot an older one,
-- and sacct the other listings. Where one listing has two ends for a run, the later counts.
create or replace temp view recorded as
with listings as not materialized (
    select
        * replace (if(never_started, null, start_time) as start_time),
        if(task is null, null, job) as parent_id,
        if(phase = 'queued', reason, null) as pending_reason,
        not never_started and (
            start_time is not null or nodes is not null or elapsed_seconds > 0 or state not in ('CANCELLED', 'DEADLINE')
        ) as is_started,
        (case phase when 'ended' then 3 when 'running' then 2 else 1 end::hugeint << 90)
        + (greatest(epoch(seen_time), 0)::hugeint << 44)
        + (case source when 'sacct' then 2 when 'scontrol' then 1 else 0 end::hugeint << 40)
        + greatest(epoch(end_time), 0)::hugeint as freshness
    from run_records
)

select * from listings
anti join relisted using (run)
union all by name
select
    run,
    any_value(unit) as unit,
    any_value(job) as job,
    arg_max(job_id, ranked_first(case when task is null then 0 when task[2] = '[' then 1 else 2 end, freshness))
        as job_id,
    max(parent_id) as parent_id,
    uncut(job_name, freshness) as job_name,
    uncut(user_name, freshness) as user_name,
    uncut(account, freshness) as account,
    uncut(partition, freshness) as partition,
    max(qos) as qos,
    max(uid) as uid,
    arg_max(state, freshness) as state,
    arg_max(phase, freshness) as phase,
    -- sacct's Reason is the last one that was stored, and may be long out of date.
    arg_max(pending_reason, ranked_first(source != 'sacct', freshness)) as pending_reason,
    max(dependency) as dependency,
    min(submit_time) as submit_time,
    arg_max(start_time, freshness) as start_time,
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
    bool_or(is_started) as is_started
from listings
semi join relisted using (run)
group by run;
