-- One row is a part whose text, path and command name no job.
-- Reads: output_parts, identified_output
-- Empty without: output_parts
select * from output_parts
anti join identified_output using (file_id, part)
