-- One row is a section of output whose job is given by its file's path, its text, or the command that printed it.
-- One job's output has one section. Only a pasted terminal, a ticket or a workflow manager's log tells of several jobs.
-- Reads: output_parts, named_sections, path_jobs, path_matches
-- Empty without: output_parts
with sections as (
    select
        named_sections.*,
        output_parts.is_one_job,
        output_parts.is_whole_file,
        output_parts.name_job,
        output_parts.name_task,
        path_jobs.basis as path_basis,
        named_sections.last_position is null as is_last,
        -- Several jobs can be told to append to one file.
        coalesce(named_sections.job != path_jobs.job, true) and exists (
            select 1 from path_matches
            where
                path_matches.basis = 'recorded_path' and path_matches.file_id = named_sections.file_id
                and path_matches.job = named_sections.job
        ) as is_recorded
    from named_sections
    inner join output_parts using (file_id, part)
    left join path_jobs using (file_id)
),

earlier_runs as (
    select
        file_id,
        max(last_position) as last_position
    from sections
    where is_recorded and path_basis = 'recorded_path' and not is_last
    group by file_id
)

select
    file_id,
    0 as part,
    earlier_runs.last_position + 1 as first_position,
    path_jobs.job,
    path_jobs.task,
    path_jobs.raw_id as raw,
    path_jobs.basis,
    true as shows_a_run
from path_jobs
left join earlier_runs using (file_id)
union all by name
select
    file_id,
    part,
    first_position,
    last_position,
    shows_a_run,
    case when is_recorded then 'recorded_path' when is_one_job then 'text' else 'report' end as basis,
    -- After `cat slurm-123_4.out`, JOB 130 is the raw id of that task, and no second job.
    coalesce(
        not is_whole_file and is_alone and name_task != '_' || sections.job and sections.task is null
        and sections.job >= name_job,
        false
    ) as is_alias,
    if(is_alias, name_job, sections.job) as job,
    if(is_alias, name_task, sections.task) as task,
    if(is_alias, sections.job, null) as raw
from sections
where
    if(path_basis is null, is_last or is_recorded or not is_one_job, false)
    or (is_recorded and path_basis = 'recorded_path' and not is_last)
union all by name
select
    file_id,
    part,
    job_number(part_job_id) as job,
    job_task(part_job_id, job) as task,
    if(job < 0, part_job_id, null) as named_id,
    'report' as basis,
    is_shown_file as shows_a_run
from output_parts
anti join named_sections using (file_id, part)
where part_job_id is not null
