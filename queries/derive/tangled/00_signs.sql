-- A tangled id's milestones belong to different runs, so each is needed by itself.
insert into marks by name
select * from milestones
semi join tangled using (unit);

-- One row is a moment in a tangled id's life as one clock saw it: submit, start, launch, end or requeue.
create or replace temp table tangled_signs as
with moments as (
    select
        *,
        unnest(['submit', 'start', if(state = 'REQUEUED' or is_requeued, 'requeue', 'end')]) as means,
        unnest([submit_time, start_time, end_time + interval 999 milliseconds]) as time
    from run_records
    semi join tangled using (unit)
),

signs as (
    select
        unit,
        source,
        source as clock,
        file_id,
        line_no,
        time,
        case when is_ending(means, step) then 'end' when means = 'grant' then 'start' else means end as means
    from marks
    where means in ('submit', 'start', 'grant', 'launch', 'requeue') or is_ending(means, step)
    union all
    select
        unit,
        source,
        source || file_id,
        file_id,
        line_no,
        time,
        means
    from moments
    where
        (time is not null or means = 'requeue') and (means = 'submit' or not never_started)
        and if(means in ('submit', 'start'), coalesce(place, 0) <= 0, coalesce(place, 0) = 0)
    union all
    select
        unit,
        'job_output',
        'job_output',
        file_id,
        null,
        time,
        'start'
    from resumptions
)

select
    signs.*,
    sources.role,
    sources.trust + if(sources.role = 'node', 5, 0) as trust
from signs
semi join tangled using (unit)
inner join knowledge.sources on signs.source = sources.name;
