-- One row is a job number whose verdicts may have changed, and the slice in which it is derived again.
-- Slices bound the memory that deriving needs.
-- Reads: facts.log_lines, facts.job_records, year_shifts, touched, rebound_output, jobs_on_changed_nodes
with numbers as (
    select
        cluster_id,
        job
    from facts.log_lines
    where load_id >= getvariable('load_id')
    union all
    select
        cluster_id,
        job
    from facts.job_records
    where load_id >= getvariable('load_id')
    union all
    -- A list may have shown the job by the first eight characters of its id, which can read as another number.
    select
        cluster_id,
        try_cast(left(job_id, 8) as uinteger)
    from facts.job_records
    where load_id >= getvariable('load_id') and job < 0
    union all
    select
        cluster_id,
        job
    from facts.log_lines
    where
        file_id in (
            select year_shifts.file_id from year_shifts
            where year_shifts.years != 0
        )
    union all
    select * from touched
    union all
    select
        cluster_id,
        unnest([job, raw])
    from rebound_output
    union all
    select * from jobs_on_changed_nodes
)

select
    cluster_id,
    job,
    (row_number() over (partition by cluster_id order by job) - 1) // getvariable('slice_size') as slice
from numbers
where job is not null
group by cluster_id, job
