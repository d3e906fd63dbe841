-- Naming the ids' compression spares DuckDB a slow trial of the others. The linter cannot parse that.
create table steps (  -- noqa: PRS
    job_key varchar using compression zstd,
    job_id varchar using compression zstd,
    attempt integer,
    step varchar,
    state varchar,
    exit_code integer,
    signal integer,
    start_time timestamp,
    end_time timestamp,
    max_rss_bytes bigint
);
comment on table steps is 'One row is a step of a run.';
comment on column steps.job_key is 'Identifies the job across clusters and reused ids. Join on it.';
comment on column steps.job_id is 'The id as sacct prints it.';
comment on column steps.attempt is 'Which run of the job, from 1.';
comment on column steps.step is 'batch, extern, interactive or a number.';
comment on column steps.state is 'The step''s state. Slurm says CANCELLED for a step that any signal ended.';
comment on column steps.exit_code is 'Its exit code.';
comment on column steps.signal is 'The real signal that killed it.';
comment on column steps.start_time is 'When it started.';
comment on column steps.end_time is 'When it ended.';
comment on column steps.max_rss_bytes is 'Sampled peak memory of its largest task.';
