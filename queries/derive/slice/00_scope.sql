-- One row is a job number of the next slice: the lowest that wait, with every id that an array or component links to
-- them. A slice bounds the memory that deriving needs.
create or replace temp table scope as
with recursive links as (
    select
        job,
        raw
    from derived.aliases
    where cluster_id = getvariable('cluster_id')
    union
    select
        raw,
        job
    from derived.aliases
    where cluster_id = getvariable('cluster_id')
),

linked (job) as (
    (
        select job from to_derive
        where cluster_id = getvariable('cluster_id')
        order by job limit getvariable('slice_size')
    )
    union
    select links.raw from linked inner join links using (job)
)

select job from linked;

delete from to_derive
where cluster_id = getvariable('cluster_id') and job in (select scope.job from scope);

set variable cluster = (
    select name from facts.clusters
    where cluster_id = getvariable('cluster_id')
);

-- One row is a stored job that this slice replaces.
create or replace temp table outdated as
select job_key from jobs
where
    cluster is not distinct from getvariable('cluster')
    and coalesce(parent_id, raw_id, job_number(job_id)) in (select scope.job from scope);

-- One row is a task and the raw id that it had for a time; arrays' ids are reused like any other.
create or replace temp table task_ids as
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
window by_time as (partition by job, task order by time, raw);
