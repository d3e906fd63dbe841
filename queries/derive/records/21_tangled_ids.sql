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
        submit_time as first_submit,
        submit_time as last_submit,
        if(never_started, null, start_time) as first_start,
        first_start as last_start,
        if(never_started, null, end_time + interval 999 milliseconds) as first_end,
        if(never_started, null, end_time) as last_time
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
where means = 'requeue'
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
