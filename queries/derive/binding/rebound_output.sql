-- One row is a section, as it was bound or is bound now, whose binding has changed or whose file is new.
-- Reads: bound_output, derived.output_jobs, facts.files
-- Empty without: bound_output, derived.output_jobs
(
    select * from bound_output
    except
    select * from derived.output_jobs
)
union
(
    select * from derived.output_jobs
    except
    select * from bound_output
)
union
select * from bound_output
where file_id in (
    select files.file_id from facts.files
    where files.load_id >= getvariable('load_id')
)
