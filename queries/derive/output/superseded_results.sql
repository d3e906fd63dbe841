-- One row is a line of results that another line with the same request id replaces.
-- A success is preferred, and then the latest failure.
-- Reads: result_lines, runs, facts.files
-- Empty without: result_lines
with results as (
    select
        runs.job_key,
        runs.attempt,
        result_lines.* exclude (error)
    from result_lines
    inner join runs using (run)
    where result_lines.outcome is not null and result_lines.request_id is not null
),

-- Only repeated ids are ranked, since sorting a million rows takes much memory.
repeated as (
    select
        job_key,
        request_id
    from results
    group by all
    having count(*) > 1
)

select
    results.run,
    results.file_id,
    results.line_no
from results
semi join repeated using (job_key, request_id)
inner join facts.files using (file_id)
qualify row_number() over (
    partition by results.job_key, results.request_id
    order by
        results.outcome = 'ok' desc, results.attempt desc,
        files.modified_ns desc, files.path desc, results.line_no desc
) > 1
