-- One row is a job's or step's record, with what places it in a run: `anchor_time`, else `place`.
create or replace temp view placed_records as
with named as (
    select
        *,
        job_task(job_id, job) as task,
        coalesce(start_time, end_time, submit_time) as own_time
    from staged_records
)

select
    named.* exclude (own_time),
    if(named.job < 0, text_number(named.job_id), unit_of(named.job, named.task, coalesce(named.raw, task_ids.raw)))
        as unit,
    case
        when named.state = 'REQUEUED' then 'ended'
        when named.state is null and (named.end_time is not null or named.exit_status != '0:0') then 'ended'
        else states.phase
    end as phase,
    -- Records are cut to whole seconds, and log lines are not.
    if(named.attempt is null, named.own_time + interval 999 milliseconds, null) as anchor_time,
    coalesce(named.attempt, record_places.place) as place,
    record_places.place is not null as is_requeued
from named
left join knowledge.states on named.state = states.name
left join record_places on named.file_id = record_places.file_id and named.line_no = record_places.line_no
left join task_ids
    on
        if(named.raw is null, named.job, null) = task_ids.job and named.task = task_ids.task
        and coalesce(named.own_time, '9999-01-01') >= task_ids.from_time
        and coalesce(named.own_time, '9999-01-01') < task_ids.to_time;

create or replace temp table run_records as
select
    unit as run,
    * exclude (step, load_id, cluster_id, attempt, work_dir, stdout_path, stderr_path),
    phase = 'queued'
    or (
        nodes is null and (start_time is null or start_time = end_time)
        and (elapsed_seconds = 0 or submit_time = end_time) and state in ('CANCELLED', 'DEADLINE', 'FAILED')
        and coalesce(start_time, submit_time, end_time) is not null and (
            state != 'FAILED' or (
                submit_time = end_time
                -- Or the dump has no column for nodes, and the job merely failed at once.
                and (
                    start_time is null or source != 'sacct' or file_id in (
                        select listed.file_id from facts.job_records as listed
                        where listed.nodes is not null
                    )
                )
            )
        )
    ) is true as never_started
from placed_records
where step is null;

-- An array's waiting tasks are listed under one name, which is out of date once the last of them has its own.
delete from run_records
where
    task[2] = '[' and phase = 'queued' and (job, '_' || regexp_extract(task, '([0-9]+)(:[0-9]+)?(%[0-9]*)?\]$', 1))
    in (
        select (started.job, started.task) from run_records as started
        where started.task[2] != '['
    );

create or replace temp table run_steps as
select
    unit as run,
    unit,
    job,
    task,
    job_id,
    step,
    source,
    file_id,
    line_no,
    state,
    phase,
    exit_status,
    exit_status_is_whole,
    start_time,
    end_time,
    max_rss_bytes,
    anchor_time,
    place
from placed_records
where step is not null;
