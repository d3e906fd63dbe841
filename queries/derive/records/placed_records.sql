-- One row is a job's or step's record, with what tells its run: `anchor_time`, else `place`.
-- Reads: staged_records, record_places, task_ids
-- Empty without: facts.job_records
-- View.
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
        and coalesce(named.own_time, '9999-01-01') < task_ids.to_time
