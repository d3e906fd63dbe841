-- One row is one line of a scheduler's log, or a kept line of a kernel log.
-- Its identity is cluster, source, node, stamp, step prefix, level, message and occurrence.
-- The columns from `rule` on are what today's grammars made of `message`; a rebuild replaces them.
-- The linter cannot parse `using compression`.
create table facts.log_lines (  -- noqa: PRS
    file_id integer,
    line_no bigint,
    load_id integer,
    cluster_id smallint,
    source varchar,
    node varchar,
    stamp varchar,  -- as written; null when it is plain ISO wall-clock time, which `time` holds exactly
    time timestamp,
    prefix_job bigint,
    prefix_step varchar,
    level varchar,
    message varchar using compression zstd,
    occurrence integer,  -- equal lines before it in its file
    is_unfinished boolean,  -- it had no line end, so its writer may not have been done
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
