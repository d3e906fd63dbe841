-- One row is a section of a part whose own text names its job.
-- Slurm writes at a job's end, so lines belong to the next job named, unless that line announces a new job.
-- Reads: naming_lines
-- Empty without: naming_lines
with changes as (
    select
        *,
        coalesce(if(opens_section, position, lag(position) over in_order + 1), 0) as first_position,
        lag(job) over in_order is null as is_first,
        bool_or(not is_mention) over (partition by file_id, part, job) as shows_a_run,
        bool_and(rule = 'snakemake_submitted') over (partition by file_id, part, job) as is_only_submitted
    from naming_lines
    window in_order as (partition by file_id, part order by position)
    qualify job is distinct from lag(job) over in_order
)

select
    file_id,
    part,
    job,
    task,
    shows_a_run,
    if(is_first, 0, first_position) as first_position,
    count(*) over (partition by file_id, part) = 1 as is_alone,
    -- Snakemake names a job again if it fails. One that it only submitted gets that line alone, and no later errors.
    if(
        is_only_submitted and not is_alone,
        position,
        lead(changes.first_position) over (partition by file_id, part order by position) - 1
    ) as last_position  -- null for the end of the part
from changes
