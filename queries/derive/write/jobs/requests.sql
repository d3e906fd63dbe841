-- One row is one request of a job.
-- Reads: run_requests, runs, facts.files
-- Empty without: run_requests
insert into requests by name
select
    runs.job_key,
    runs.job_id,
    run_requests.request_id,
    run_requests.http_code,
    run_requests.outcome,
    run_requests.error,
    outcomes.is_retryable,
    files.path,
    run_requests.line_no
from run_requests
inner join runs using (run)
inner join facts.files on run_requests.file_id = files.file_id
inner join knowledge.request_outcomes as outcomes on run_requests.outcome = outcomes.name;
