create table inference_events (
    job_key varchar,
    job_id varchar,
    event varchar,
    exit_code integer,
    meaning varchar,
    hint varchar,
    path varchar,
    line_no bigint
);
comment on table inference_events is 'One row is one failure that llm-inference reported for a job.';
comment on column inference_events.job_key is 'Identifies the job across clusters and reused ids. Join on it.';
comment on column inference_events.job_id is 'The id as sacct prints it.';
comment on column inference_events.event is 'The event''s name.';
comment on column inference_events.exit_code is 'The exit code that goes with it; null for an undocumented event.';
comment on column inference_events.meaning is 'What it means; null for an undocumented event.';
comment on column inference_events.hint is 'What the tool itself said to do next.';
comment on column inference_events.path is 'The file.';
comment on column inference_events.line_no is 'The line in that file.';
