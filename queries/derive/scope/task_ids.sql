-- One row is an array task or component, a raw id, and the time in which it had that id. Arrays' ids are reused too.
-- Reads: derived.aliases, scope
-- Empty without: derived.aliases
with sightings as (
    select
        job,
        task,
        raw,
        min(time) as time
    from derived.aliases
    semi join scope using (job)
    where cluster_id = getvariable('cluster_id')
    group by all
)

select
    job,
    task,
    raw,
    if(lag(raw) over by_time is null, '-infinity', coalesce(time - interval 1 day, 'infinity'))::timestamp as from_time,
    coalesce(lead(time) over by_time - interval 1 day, 'infinity') as to_time
from sightings
window by_time as (partition by job, task order by time, raw)
