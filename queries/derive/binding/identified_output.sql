-- One row is a section of output whose job is given by its text, its file's path, or the command that printed it.
-- Reads: output_parts, named_sections, unnamed_files, path_matches
-- Empty without: output_parts
with path_candidates as (
    select
        file_id,
        name_job as job,
        name_task as task,
        if(name_rule = 'default_output_name', 'default_name', 'other_name') as basis
    from unnamed_files
    where name_job is not null
    union all by name
    select * from path_matches
)

select
    output_parts.file_id,
    output_parts.part,
    named_sections.first_position,
    named_sections.last_position,
    named_sections.shows_a_run,
    -- When slurm-123_4.out speaks of JOB 130, that is the raw id of task 123_4, and no second job.
    coalesce(
        named_sections.is_alone and output_parts.name_task != '_' || named_sections.job
        and named_sections.task is null and named_sections.job >= output_parts.name_job,
        false
    ) as is_alias,
    if(is_alias, output_parts.name_job, named_sections.job) as job,
    if(is_alias, output_parts.name_task, named_sections.task) as task,
    if(is_alias, named_sections.job, null) as raw
from output_parts
inner join named_sections using (file_id, part)
union all by name
select
    file_id,
    unnamed_files.part,
    path_candidates.job,
    path_candidates.task,
    true as shows_a_run
from path_candidates
inner join unnamed_files using (file_id)
qualify
    row_number() over (
        partition by file_id, unnamed_files.part
        order by
            list_position(
                ['default_name', 'recorded_path', 'recorded_name', 'known_task', 'known_job', 'other_name'],
                path_candidates.basis
            ) asc,
            path_candidates.offset_in_name desc,  -- of several numbers in a name, the last
            path_candidates.task asc nulls last
    ) = 1
union all by name
select
    file_id,
    part,
    job_number(part_job_id) as job,
    job_task(part_job_id, job) as task,
    if(job < 0, part_job_id, null) as named_id,
    is_shown_file as shows_a_run
from output_parts
anti join named_sections using (file_id, part)
where part_job_id is not null
