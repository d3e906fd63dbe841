-- One row is a file that was read as a log or a listing, though it has the name of one job's output, or has an output's
-- suffix and holds other text too.
select
    file_id,
    path,
    kind
from facts.files
where
    kind not in ('job_output', 'results') and (options ->> 'kind') is null and (
        name_rule = 'default_output_name'
        or (kind = 'transcript' and name_rule != 'dated_output_name')
        or name_job in (
            select job_records.job from facts.job_records
            where job_records.file_id != files.file_id
        )
    )
