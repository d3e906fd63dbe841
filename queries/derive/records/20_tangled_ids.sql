-- One row is a moment at which appended output shows a new run, where no scheduler's source has the runs' times.
create or replace temp table resumptions as
with interruptions as (
    select * from marks
    where rule in ('slurm_requeue', 'slurm_preemption', 'slurm_node_failure') and source = 'job_output'
),

timed_elsewhere as (
    select unit from marks
    where source != 'job_output' and sign in ('start', 'grant', 'launch')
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

-- One row is a moment in a job's life as one clock saw it: submit, start, launch, end or requeue.
create or replace temp view all_signs as
select
    unit,
    source,
    source as clock,
    file_id,
    line_no,
    time,
    case
        when sign in ('submit', 'start', 'launch', 'requeue') then sign
        when sign = 'grant' then 'start'
        else 'end'
    end as sign
from marks
where
    sign in ('submit', 'start', 'grant', 'launch', 'requeue', 'end', 'exit_status', 'signal_status')
    or (sign in ('wait_status', 'step_end') and step = 'batch')
union all
select
    unit,
    source,
    source || file_id,
    file_id,
    line_no,
    submit_time,
    'submit'
from run_records
where submit_time is not null and coalesce(place, 0) <= 0
union all
select
    unit,
    source,
    source || file_id,
    file_id,
    line_no,
    start_time,
    'start'
from run_records
where start_time is not null and not never_started and coalesce(place, 0) <= 0
union all
select
    unit,
    source,
    source || file_id,
    file_id,
    line_no,
    end_time + interval 999 milliseconds,
    if(state = 'REQUEUED' or is_requeued, 'requeue', 'end')
from run_records
where (end_time is not null or state = 'REQUEUED' or is_requeued) and not never_started and coalesce(place, 0) = 0
union all
select
    unit,
    'job_output',
    'job_output',
    file_id,
    null,
    time,
    'start'
from resumptions;

-- One row is an id that may stand for several runs or jobs.
create or replace temp table tangled as
select unit from all_signs
group by unit
having
    bool_or(sign = 'requeue')
    or max(time) - min(time) > interval 7 days
    or seconds_between(
        min(if(sign in ('start', 'launch'), time, null)), max(if(sign in ('start', 'launch'), time, null))
    )
    > 3
    or seconds_between(min(if(sign = 'submit', time, null)), max(if(sign = 'submit', time, null))) > 3
    or seconds_between(min(if(sign in ('start', 'end'), time, null)), max(if(sign in ('submit', 'start'), time, null)))
    > 3
union
select unit from run_records
where place not in (0, 1)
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
