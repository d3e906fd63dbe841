-- One row is a transcript or a folder that holds an unidentified part, and lists exactly one job.
-- Reads: unidentified_parts, facts.job_records, facts.log_lines, facts.files
-- Empty without: facts.job_records, facts.log_lines
with listed as (
    select
        file_id,
        job,
        job_task(job_id, job) as task
    from facts.job_records
    where
        job >= 0 and file_id in (
            select files.file_id from facts.files
            where parse_dirpath(files.path) in (select unidentified_parts.folder from unidentified_parts)
        )
    union
    select
        file_id,
        job,
        task
    from facts.log_lines
    where job is not null and file_id in (select unidentified_parts.file_id from unidentified_parts)
)

select
    files.cluster_id,
    location,
    min(listed.job) as job,
    min(listed.task) as task
from listed
inner join facts.files using (file_id)
cross join unnest([files.path, parse_dirpath(files.path)]) as locations (location)
group by all
having count(distinct(listed.job, listed.task)) = 1
