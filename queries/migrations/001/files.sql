-- Schema `facts` holds what was read. It outlives the logs, so only a numbered migration may change it.
create schema facts;

-- One row is one setting of the database, such as its format or its time zone.
create table facts.settings (
    name varchar not null,
    value varchar
);

-- One row is one cluster. Cluster 0 takes the first name that any source gives.
create table facts.clusters (
    cluster_id smallint not null,
    name varchar
);
insert into facts.clusters values (0, null);

-- One row is one file's content. It follows a log that grows or is renamed; an overwritten path gets a new row.
create table facts.files (
    file_id integer not null,
    load_id integer not null,  -- the ingest that last read from it
    cluster_id smallint not null,
    path varchar not null,
    kind varchar,  -- null: skipped
    node varchar,
    options varchar,  -- what the user said about it: kind, node, encoding, columns, timezone
    name_rule varchar,  -- what its name says, for job output
    name_job bigint,
    name_task varchar,
    name_scheduler varchar,
    size_bytes bigint,
    modified_ns bigint,
    modified_time timestamp,
    head_digest varchar,  -- of the first line
    tail_digest varchar,  -- of the text just before read_characters
    read_characters bigint,  -- where reading resumes
    read_lines bigint,  -- lines before that point
    lines bigint,
    recognised bigint,
    first_time timestamp,
    last_time timestamp,
    year_is_guessed boolean,
    note varchar
);
