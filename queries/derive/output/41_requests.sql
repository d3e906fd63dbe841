-- One row is one request of a job. Of the rows with one id, a success stands, or else the latest failure.
insert into requests by name
with results as (
    select
        runs.job_key,
        runs.job_id,
        runs.attempt,
        output_requests.*
    from output_requests
    inner join runs on output_requests.run = runs.run
    where output_requests.outcome is not null
),

-- Only repeated ids are ranked, since sorting a million rows with their errors takes much memory.
repeated as (
    select
        job_key,
        request_id
    from results
    where request_id is not null
    group by all
    having count(*) > 1
),

superseded as (
    select
        results.run,
        results.file_id,
        results.line_no
    from results
    semi join repeated on results.job_key = repeated.job_key and results.request_id = repeated.request_id
    inner join facts.files as files on results.file_id = files.file_id
    qualify row_number() over (
        partition by results.job_key, results.request_id
        order by
            results.outcome = 'ok' desc, results.attempt desc,
            files.modified_ns desc, files.path desc, results.line_no desc
    ) > 1
)

select
    results.job_key,
    results.job_id,
    results.request_id,
    results.http_code,
    results.outcome,
    results.error,
    outcomes.is_retryable,
    files.path,
    results.line_no
from results
anti join superseded
    on results.run = superseded.run and results.file_id = superseded.file_id and results.line_no = superseded.line_no
inner join facts.files as files on results.file_id = files.file_id
inner join knowledge.request_outcomes as outcomes on results.outcome = outcomes.name;
