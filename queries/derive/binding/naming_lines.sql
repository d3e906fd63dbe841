-- One row is a line of job output that names a job and may show whose output it is.
-- Reads: facts.output_lines, output_parts
-- Empty without: output_parts
select
    output_lines.file_id,
    output_lines.part,
    output_lines.position,
    output_lines.job,
    output_lines.task,
    output_lines.rule,
    coalesce(rules.means in ('submit', 'step_launch', 'job_named'), false) as opens_section,
    is_mention(rules.means) as is_mention
from facts.output_lines
inner join output_parts using (file_id, part)
left join knowledge.rules on output_lines.rule = rules.name
where
    output_lines.job is not null
    and (output_parts.part_job_id is null or output_parts.is_shown_file)
    and not (output_parts.is_one_job and names_workflow_manager(output_lines.rule))
    -- A job's output may mention other jobs, such as those that it submits.
    and not (
        is_mention and (output_parts.name_job is not null or (output_parts.is_one_job and output_parts.names_own_job))
    )
