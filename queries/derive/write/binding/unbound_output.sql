-- Replaces the list of files that name a job and do not fit it.
-- Reads: unbound_files
-- Empty without: unbound_files, derived.unbound_output
delete from derived.unbound_output;

insert into derived.unbound_output by name
select * from unbound_files;
