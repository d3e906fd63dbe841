-- One row is an unidentified part, and the neighbouring job that it is taken to belong to.
-- Reads: neighbouring_jobs, task_files, unidentified_parts, facts.output_lines
-- Empty without: neighbouring_jobs, task_files
with submissions as (
    select
        output_lines.file_id,
        output_lines.part,
        output_lines.job
    from facts.output_lines
    inner join knowledge.rules on output_lines.rule = rules.name
    where rules.means = 'submit'
)

select
    *,
    'report' as basis
from task_files
union all by name
select
    parts.file_id,
    parts.part,
    neighbouring_jobs.job,
    neighbouring_jobs.task,
    neighbouring_jobs.raw,
    'family' as basis
from unidentified_parts as parts
inner join neighbouring_jobs using (file_id, part)
anti join task_files using (file_id, part)
-- What a command printed before a job was submitted is not that job's.
anti join submissions
    on
        parts.file_id = submissions.file_id and neighbouring_jobs.job = submissions.job
        and parts.part between 1 and submissions.part - 1
where not parts.has_refusal
qualify row_number() over (
    partition by parts.file_id, parts.part
    order by neighbouring_jobs.is_of_family desc, neighbouring_jobs.distance asc, neighbouring_jobs.job desc
) = 1
