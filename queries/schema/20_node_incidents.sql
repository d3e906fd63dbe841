-- The table keeps the file's id, so that the view shows where a rotated log is now.
create table derived.node_incidents (
    cluster varchar,
    node varchar,
    kind varchar,
    reason varchar,
    start_time timestamp,
    end_time timestamp,
    took_node_out boolean,
    job_key varchar,
    job_id varchar,
    file_id integer,
    line_no bigint
);

create view node_incidents as
select
    node_incidents.cluster,
    node_incidents.node,
    node_incidents.kind,
    node_incidents.reason,
    node_incidents.start_time,
    node_incidents.end_time,
    node_incidents.took_node_out,
    node_incidents.job_key,
    node_incidents.job_id,
    files.path,
    node_incidents.line_no
from derived.node_incidents
left join facts.files using (file_id);

comment on view node_incidents is 'One row is one period of trouble on a node.';
comment on column node_incidents.cluster is 'The cluster''s name; null when no source gives one.';
comment on column node_incidents.node is 'The node.';
comment on column node_incidents.kind is
'kill_task_failed, not_responding, unexpected_reboot, prolog_failure, epilog_failure, low_resources, gpu_fault, admin
or other.';
comment on column node_incidents.reason is 'The reason as logged.';
comment on column node_incidents.start_time is 'When it began.';
comment on column node_incidents.end_time is 'When the node was back; null if that was not seen.';
comment on column node_incidents.took_node_out is
'Whether the node was drained or down, and not only slow to answer or faulty.';
comment on column node_incidents.job_key is 'The job that caused it, if any.';
comment on column node_incidents.job_id is 'That job''s id.';
comment on column node_incidents.path is 'The file that first shows it.';
comment on column node_incidents.line_no is 'The line in that file.';
