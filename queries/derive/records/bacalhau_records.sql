-- One row is a record of Bacalhau's in Slurm's terms. Bacalhau itself ignores an execution's exit code.
-- Reads: facts.job_records, scoped_records
-- Empty without: job_schedulers
-- View.
with described as (
    select distinct split_part(job_id, '-', 1 + starts_with(job_id, 'j-')::integer) as short_id
    from facts.job_records
    where scheduler = 'bacalhau' and cluster_id = getvariable('cluster_id') and length(job_id) > 10
),

-- Leave out a list's row where the same job is also described in full.
records as (
    select * from scoped_records
    where
        scheduler = 'bacalhau'
        and replace(job_id, 'j-', '') not in (select described.short_id from described)
)

select
    * replace (
        case
            when state in ('ERROR', 'FAILED') or starts_with(state, 'COMPLETEDP') then 'FAILED'
            when state in ('STOPPED', 'CANCELLED') then 'CANCELLED'
            when exit_status != '0:0' then 'FAILED'
            when state in ('COMPLETED', 'PUBLISHED') then 'COMPLETED'
            when attempt is null then state
            -- A node that disappears leaves its execution in whatever state it had.
            when end_time is not null then 'FAILED'
            else 'RUNNING'
        end as state,
        -- A job that no node would take is refused within a moment of its submission.
        if(
            attempt is null and state in ('ERROR', 'FAILED') and seconds_between(submit_time, end_time) <= 2,
            submit_time,
            end_time
        ) as end_time,
        if(attempt is null and end_time is not null, 0, elapsed_seconds) as elapsed_seconds
    )
from records
