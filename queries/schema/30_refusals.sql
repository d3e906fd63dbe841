create view refusals as
select
    clusters.name as cluster,
    log_lines.time,
    log_lines.detail as reason,
    files.path,
    log_lines.line_no
from facts.log_lines
inner join facts.files using (file_id)
inner join facts.clusters on log_lines.cluster_id = clusters.cluster_id
where log_lines.rule = 'submission_refused';

comment on view refusals is 'One row is one submission that the controller logged as refused. Most have no job id.';
comment on column refusals.cluster is 'The cluster''s name; null when no source gives one.';
comment on column refusals.time is 'When it was refused.';
comment on column refusals.reason is 'The controller''s words.';
comment on column refusals.path is 'The file.';
comment on column refusals.line_no is 'The line in that file.';
