create table requests (
    job_key varchar,
    job_id varchar,
    request_id varchar,
    http_code integer,
    outcome varchar,
    error varchar,
    is_retryable boolean,
    path varchar,
    line_no bigint
);
comment on table requests is 'One row is one inference request of a job. Prompts and answers are never stored.';
comment on column requests.job_key is 'Identifies the job across clusters and reused ids. Join on it.';
comment on column requests.job_id is 'The id as sacct prints it.';
comment on column requests.request_id is 'The request''s id or custom_id; null when its row has none.';
comment on column requests.http_code is 'The HTTP status; 0 when the request did not reach the server.';
comment on column requests.outcome is
'ok, unreachable (HTTP 0), context_length, bad_request, model_not_found, auth, rate_limited or server_error.';
comment on column requests.error is 'The error''s message, shortened; null when it succeeded.';
comment on column requests.is_retryable is 'Whether it failed and could succeed if sent again unchanged.';
comment on column requests.path is 'The results file.';
comment on column requests.line_no is 'The line in that file.';
