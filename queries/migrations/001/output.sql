-- One row is one kept line of job output: a line that matched, its context, or the tail.
-- The columns from `rule` on are what today's grammars made of `message`; a rebuild replaces them.
create table facts.output_lines (
    file_id integer,
    line_no bigint,
    position bigint,  -- order in the file; carriage returns split one line into several
    part integer,  -- which command of a transcript, or which run of a document, printed it; 0 in a plain file
    part_job_id varchar,  -- the job, where the enclosing document names it
    part_attempt integer,
    plain_before bigint,  -- lines of ordinary progress before it in its file, kept or not
    process varchar,  -- rank or process tag
    stamp varchar,
    level varchar,
    message varchar,
    rule varchar,
    job bigint,
    task varchar,
    raw bigint,
    step varchar,
    hosts varchar,
    uid bigint,
    code bigint,
    amount bigint,
    detail varchar,
    extra varchar
);

-- One row is one line of a results file. Prompts and answers are never stored.
create table facts.requests (
    file_id integer,
    line_no bigint,
    request_id varchar,
    http_code integer,
    error varchar,
    rule varchar
);
