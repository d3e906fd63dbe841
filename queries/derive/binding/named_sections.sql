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
        bool_and(is_lone_line) over (partition by file_id, part, job) as has_only_lone_lines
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
    if(is_first and not is_of_task, 0, first_position) as first_position,
    count(*) over (partition by file_id, part) = 1 as is_alone,
    -- A task whose failure Nextflow ignored gets the line with its exit status, and no later errors.
    if(
        has_only_lone_lines,
        position,
        lead(changes.first_position) over (partition by file_id, part order by position) - 1
    ) as last_position  -- null for the end of the part
from changes
