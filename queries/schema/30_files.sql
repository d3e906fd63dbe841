create view files as
select
    clusters.name as cluster,
    files.path,
    files.kind,
    files.node,
    files.lines,
    files.recognised,
    files.first_time,
    files.last_time,
    files.note
from facts.files
inner join facts.clusters using (cluster_id);

comment on view files is 'One row is one file that was read or skipped.';
comment on column files.cluster is 'The cluster''s name; null when no source gives one.';
comment on column files.path is 'Where it was last seen.';
comment on column files.kind is 'The kind of file, as its content shows; null when it was skipped.';
comment on column files.node is 'The node that wrote it, from its path or --node.';
comment on column files.lines is 'How many lines it has.';
comment on column files.recognised is 'How many of them a rule or a reader understood.';
comment on column files.first_time is 'The earliest time in it.';
comment on column files.last_time is 'The latest time in it.';
comment on column files.note is 'Why it was skipped, or what in it could not be read.';
