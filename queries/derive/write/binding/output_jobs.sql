-- Replaces the sections of the files whose binding has changed.
-- Reads: rebound_output, bound_output
-- Empty without: rebound_output
delete from derived.output_jobs
where file_id in (select rebound_output.file_id from rebound_output);

insert into derived.output_jobs by name
select * from bound_output
semi join rebound_output using (file_id);
