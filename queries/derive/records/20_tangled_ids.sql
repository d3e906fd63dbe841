-- One row is a moment at which appended output shows a new run, where no scheduler's source has the runs' times.
create or replace temp table resumptions as
with interruptions as (
    select * from marks
    where rule in ('slurm_requeue', 'slurm_preemption', 'slurm_node_failure') and source = 'job_output'
),

timed_elsewhere as (
    select unit from logged
    where last_start_time is not null
    union all
    select unit from run_records
    where start_time is not null
),

later_ends as (
    select
        interruptions.unit,
        interruptions.time
    from interruptions
    inner join marks as later on interruptions.unit = later.unit and interruptions.file_id = later.file_id
    where
        later.line_no > interruptions.line_no and (
            (later.sign in ('end', 'requeue') and later.time > interruptions.time + interval 5 minutes)
            or (later.rule = 'slurm_oom_kill' and later.plain_after < interruptions.plain_after)
        )
    union all
    select
        interruptions.unit,
        interruptions.time
    from interruptions
    inner join run_records using (unit)
    where run_records.state in ('COMPLETED', 'TIMEOUT', 'OUT_OF_MEMORY') and interruptions.plain_after > 0
)

select distinct
    unit,
    file_id,
    time + interval 5 seconds as time
from interruptions
anti join timed_elsewhere using (unit)
where
    (sign = 'requeue' and plain_after > 0)
    or (unit, time) in (select (later_ends.unit, later_ends.time) from later_ends);

-- One row is an id that may stand for several runs or jobs: its times do not fit one life, or it was requeued.
create or replace temp table tangled as
with spans as (
    select
        unit,
        submit_time as first_submit,
        last_submit_time as last_submit,
        least(start_time, launch_time) as first_start,
        last_start_time as last_start,
        first_end_time as first_end,
        last_time
    from logged
    union all
    select
        unit,
        submit_time,
        submit_time,
        if(never_started, null, start_time),
        if(never_started, null, start_time),
        if(never_started, null, end_time + interval 999 milliseconds),
        if(never_started, null, end_time)
    from run_records
    where coalesce(place, 0) <= 0
)

select unit from spans
group by unit
having
    seconds_between(min(first_submit), max(last_submit)) > 3
    or seconds_between(min(first_start), max(last_start)) > 3
    or seconds_between(least(min(first_start), min(first_end)), greatest(max(last_submit), max(last_start))) > 3
    or seconds_between(
        least(min(first_submit), min(first_start), min(first_end)),
        greatest(max(last_submit), max(last_start), max(last_time))
    ) > 7 * 86400
union
select unit from marks
where sign = 'requeue'
union
select unit from resumptions
union
select unit from run_records
where place not in (0, 1) or (place is null and state = 'REQUEUED' and not never_started) or is_requeued
union
select unit from job_files
where place not in (0, 1);

-- One row is a run of such an id, or the wait after its last requeue, with the steady times that belong to it.
create or replace temp table slots (
    unit bigint,
    run bigint,
    reuse integer,
    attempt integer,
    is_waiting boolean,
    runs_back integer,
    job_from timestamp,
    job_to timestamp,
    run_from timestamp,
    run_to timestamp,
    queue_from timestamp,
    queue_to timestamp
);
