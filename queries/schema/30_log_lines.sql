create view log_lines as
select
    clusters.name as cluster,
    log_lines.time,
    log_lines.source,
    log_lines.node,
    log_lines.level,
    log_lines.message,
    log_lines.rule,
    files.path,
    log_lines.line_no
from facts.log_lines
inner join facts.files using (file_id)
inner join facts.clusters on log_lines.cluster_id = clusters.cluster_id
where log_lines.source != 'kernel';

comment on view log_lines is 'One row is one line of a scheduler''s own log, recognised or not.';
comment on column log_lines.cluster is 'The cluster''s name; null when no source gives one.';
comment on column log_lines.time is 'When it was logged.';
comment on column log_lines.source is 'The daemon, such as slurmctld.';
comment on column log_lines.node is 'The node that wrote it, where known.';
comment on column log_lines.level is 'error, warning, debug and so on; null for an ordinary line.';
comment on column log_lines.message is 'The text after the time stamp, step prefix and level.';
comment on column log_lines.rule is 'The rule that matched; null when none did.';
comment on column log_lines.path is 'The file.';
comment on column log_lines.line_no is 'The line in that file.';
