-- One row is a file whose text names no job, so that only its path can.
-- Reads: output_parts, named_sections
-- Empty without: output_parts
select * from output_parts
anti join named_sections using (file_id, part)
-- A job that prints a listing or a prompt makes its output look like a transcript.
where part_job_id is null and (is_whole_file or name_rule = 'default_output_name')
