create table engine_runs (
    job_key varchar,
    job_id varchar,
    attempt integer,
    engine_run integer,
    model varchar,
    version varchar,
    parallel_size integer,
    context_length bigint,
    phase varchar,
    start_time timestamp,
    ready_time timestamp,
    end_time timestamp,
    load_seconds bigint,
    serving_seconds bigint,
    ending varchar,
    answered bigint,
    refused bigint,
    batch_progress varchar,
    path varchar,
    line_no bigint
);
comment on table engine_runs is 'One row is one start of a vLLM engine. A job may start several.';
comment on column engine_runs.job_key is 'Identifies the job across clusters and reused ids. Join on it.';
comment on column engine_runs.job_id is 'The id as sacct prints it.';
comment on column engine_runs.attempt is 'Which run of the job, from 1.';
comment on column engine_runs.engine_run is 'Which start of an engine within that run, from 1.';
comment on column engine_runs.model is 'The model''s name or path.';
comment on column engine_runs.version is 'The version of vLLM.';
comment on column engine_runs.parallel_size is 'The tensor parallel size.';
comment on column engine_runs.context_length is 'The longest request allowed, in tokens.';
comment on column engine_runs.phase is
'The furthest phase reached: starting, loading_weights, sizing_cache, warming_up, ready or serving.';
comment on column engine_runs.start_time is
'The time of its first line that has one. vLLM prints no year, so that is taken from the job or the file.';
comment on column engine_runs.ready_time is 'When it could take requests; null if it never could.';
comment on column engine_runs.end_time is 'The time of its last line that has one.';
comment on column engine_runs.load_seconds is
'From the job''s start, or else its own, until it was ready: imports, weights, compilation and warm-up.';
comment on column engine_runs.serving_seconds is 'From when it was ready until its last request.';
comment on column engine_runs.ending is
'failed_to_start, died, stopped (by a signal or the scheduler), finished, or open (the log just ends).';
comment on column engine_runs.answered is 'POST requests that its log shows answered with status 200.';
comment on column engine_runs.refused is 'POST requests that its log shows answered with an error status.';
comment on column engine_runs.path is 'The log that shows its start.';
comment on column engine_runs.line_no is 'The line in that file.';
comment on column engine_runs.batch_progress is 'How far an unfinished `vllm run-batch` got, such as 120/1000.';
