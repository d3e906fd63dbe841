-- Schema `derived` holds what one ingest leaves for the next, and the tables behind some public views.
create schema derived;

-- One row is one sighting of an array task's or component's raw id.
create table derived.aliases (
    cluster_id smallint,
    job bigint,
    task varchar,
    raw bigint,
    time timestamp,
    file_id integer,  -- of the output that gave it
    is_matched boolean  -- no source gave it; it follows from a node's launch
);

-- One row is a section of an output or results file, and the job that it belongs to.
create table derived.output_jobs (
    cluster_id smallint,
    file_id integer,
    part integer,
    first_position bigint,
    last_position bigint,
    job bigint,
    task varchar,
    raw bigint,
    named_id varchar,  -- an id that is no number
    place integer,  -- a run's number; or 0 for the last run, -1 for the one before
    shows_a_run boolean,  -- only a job that started could have written it
    job_time timestamp  -- where several jobs have had the id, a time at which it meant this one
);

-- One row is a file that names a job and is not its output.
create table derived.unbound_output (
    cluster_id smallint,
    file_id integer,
    job bigint,
    task varchar,
    reason varchar,
    is_new boolean  -- the last ingest found it so
);

-- One row is a job whose id another job has had too, with the time in which the id meant this one.
create table derived.reused_ids (
    job_key varchar,
    from_time timestamp,
    to_time timestamp
);
