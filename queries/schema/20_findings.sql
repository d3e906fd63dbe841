-- The table keeps the file's id, so that the view shows where a rotated log is now.
create table derived.findings (
    job_key varchar,
    job_id varchar,
    attempt integer,
    cause varchar,
    role varchar,
    rule varchar,
    source varchar,
    node varchar,
    time timestamp,
    file_id integer,
    line_no bigint,
    text varchar,
    standing varchar,
    is_chosen boolean,  -- the one that decided its run
    summary varchar,
    advice varchar
);

create view findings as
select
    findings.job_key,
    findings.job_id,
    findings.attempt,
    findings.cause,
    findings.role,
    findings.rule,
    findings.source,
    findings.time,
    files.path,
    findings.line_no,
    findings.text,
    findings.node
from derived.findings
left join facts.files using (file_id);

comment on view findings is 'One row is one piece of evidence for a cause, from any run, root or not.';
comment on column findings.job_key is 'Identifies the job across clusters and reused ids. Join on it.';
comment on column findings.job_id is 'The id as sacct prints it.';
comment on column findings.attempt is 'Which run of the job, from 1.';
comment on column findings.cause is 'The cause that it points to.';
comment on column findings.role is 'root, consequence or side, within its run.';
comment on column findings.rule is 'The rule that proposed it.';
comment on column findings.source is 'The kind of file.';
comment on column findings.time is 'When it was logged, if known.';
comment on column findings.path is 'The file.';
comment on column findings.line_no is 'The line in that file.';
comment on column findings.text is 'The line or record.';
comment on column findings.node is 'The node of the rank or task that failed, where the evidence tells.';
