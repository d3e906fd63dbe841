-- The table keeps the file's id, so that the view shows where a rotated log is now.
-- The ids are stored as in `steps`.
create table derived.exit_statuses (  -- noqa: PRS
    job_key varchar using compression zstd,
    job_id varchar using compression zstd,
    attempt integer,
    step varchar,
    source varchar,
    raw varchar,
    exit_code integer,
    signal integer,
    file_id integer,
    line_no bigint
);

create view exit_statuses as
select
    exit_statuses.job_key,
    exit_statuses.job_id,
    exit_statuses.attempt,
    exit_statuses.step,
    exit_statuses.source,
    exit_statuses.raw,
    exit_statuses.exit_code,
    exit_statuses.signal,
    files.path,
    exit_statuses.line_no
from derived.exit_statuses
left join facts.files using (file_id);

comment on view exit_statuses is 'One row is what one source said about one ending.';
comment on column exit_statuses.job_key is 'Identifies the job across clusters and reused ids. Join on it.';
comment on column exit_statuses.job_id is 'The id as sacct prints it.';
comment on column exit_statuses.attempt is 'Which run of the job, from 1.';
comment on column exit_statuses.step is 'The step that ended; null for the job itself.';
comment on column exit_statuses.source is 'Who said it, such as slurmctld or sacct.';
comment on column exit_statuses.raw is 'The value as the source wrote it.';
comment on column exit_statuses.exit_code is 'The exit code that it stands for.';
comment on column exit_statuses.signal is 'The real signal that it stands for.';
comment on column exit_statuses.path is 'The file.';
comment on column exit_statuses.line_no is 'The line in that file.';
