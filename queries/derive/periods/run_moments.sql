-- One row is a submit, start, launch, end or requeue of an id with several runs, as one source's clock saw it.
-- Reads: id_records, multi_run_ids, multi_run_lines, resumptions
-- Empty without: multi_run_ids
with recorded_moments as (
    select
        *,
        unnest(['submit', 'start', if(state = 'REQUEUED' or is_requeued, 'requeue', 'end')]) as means,
        unnest([submit_time, start_time, end_time + interval 999 milliseconds]) as time
    from id_records
    semi join multi_run_ids using (unit)
),

sightings as (
    select
        unit,
        source,
        source as clock,
        file_id,
        line_no,
        time,
        case when is_ending(means, step) then 'end' when means = 'grant' then 'start' else means end as means
    from multi_run_lines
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
    from recorded_moments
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
    sightings.*,
    sources.role,
    sources.trust + if(sources.role = 'node', 5, 0) as trust
from sightings
semi join multi_run_ids using (unit)
inner join knowledge.sources on sightings.source = sources.name
