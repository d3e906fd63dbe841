-- One row is a job number of this slice, or one that an array or a heterogeneous job links to such a number.
-- Reads: to_derive, derived.aliases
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
    select job from to_derive
    where cluster_id = getvariable('cluster_id') and slice = getvariable('slice')
    union
    select links.raw from linked inner join links using (job)
)

select job from linked
