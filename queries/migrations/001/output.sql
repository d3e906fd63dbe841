-- One row is one kept line of job output: a line that matched, its context, or the tail.
-- The columns from `rule` on are what today's grammars made of `message`; a rebuild replaces them.
create table facts.output_lines (
    file_id integer,
    line_no bigint,
    position bigint,  -- order in the file; carriage returns split one line into several
    part integer,  -- which command of a transcript, or which run of a document, printed it; 0 in a plain file
    part_job_id varchar,  -- the job, where the enclosing document names it
    part_attempt integer,
    plain_before bigint,  -- ordinary lines up to and including it in its file, kept or not
    work_before bigint,  -- those of them that show work going on: a step, a progress bar, an answered request
    repeats bigint,  -- 1, plus the matches of the same rule that were left out just before it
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
    failed boolean,  -- null: the line is cut off or is no result
    error varchar,
    rule varchar
);
