-- One row is a job that an unidentified part may belong to: that of another part of its family, or the only job that
-- is listed beside it.
-- Reads: unidentified_parts, output_parts, identified_output, lone_jobs
-- Empty without: unidentified_parts
select
    parts.file_id,
    parts.part,
    identified_output.job,
    identified_output.task,
    identified_output.raw,
    true as is_of_family,
    abs(seconds_between(parts.modified_time, relatives.modified_time)) + abs(parts.part - relatives.part) as distance
from identified_output
inner join output_parts as relatives using (file_id, part)
inner join unidentified_parts as parts using (cluster_id, family)
where identified_output.job >= 0
-- A run folder can be used by one job after another. Any other family must have just one job.
qualify
    parts.is_in_run_folder
    or count(distinct(identified_output.job, identified_output.task)) over (partition by parts.file_id, parts.part) = 1
union all by name
select
    parts.file_id,
    parts.part,
    lone_jobs.job,
    lone_jobs.task,
    false as is_of_family
from unidentified_parts as parts
inner join lone_jobs
    on
        parts.cluster_id = lone_jobs.cluster_id
        and lone_jobs.location = if(parts.is_whole_file, parts.folder, parts.path)
