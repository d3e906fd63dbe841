-- What is learnt across jobs. Each ingest replaces all of it.
create table outages (
    outage_key varchar,
    cluster varchar,
    start_time timestamp,
    end_time timestamp,
    nodes bigint,
    jobs bigint,
    users bigint,
    summary varchar,
    cause varchar,
    cpu_hours double,
    gpu_hours double,
    nodes_out bigint,
    incident_kind varchar,
    back_time timestamp
);
comment on table outages is 'One row is one period in which the cluster failed many jobs or lost many nodes.';
comment on column outages.outage_key is 'Identifies it, as in jobs.outage_key. It changes if a load moves its start.';
comment on column outages.cluster is 'The cluster''s name; null when no source gives one.';
comment on column outages.start_time is 'When the first job failed or the first node went out.';
comment on column outages.end_time is 'When the last did.';
comment on column outages.nodes is 'How many nodes went out or lost a job.';
comment on column outages.jobs is 'How many jobs lost a run to it.';
comment on column outages.users is 'How many users those jobs are known to belong to.';
comment on column outages.summary is 'What happened. It names no user or job.';
comment on column outages.cause is 'The commonest cause among those runs.';
comment on column outages.cpu_hours is 'CPU-hours of those runs.';
comment on column outages.gpu_hours is 'GPU-hours of those runs.';
comment on column outages.nodes_out is 'How many nodes went out of service.';
comment on column outages.incident_kind is 'The commonest kind among their incidents.';
comment on column outages.back_time is 'When the last of them was back; null if that was not seen.';

-- One row is some weeks in which a node failed jobs more than the same work failed elsewhere.
create table derived.suspect_nodes (
    cluster varchar,
    node varchar,
    start_time timestamp,
    end_time timestamp,
    jobs bigint,
    failures bigint,
    expected double,
    users bigint,
    chance double,
    cpu_hours double,
    gpu_hours double
);

-- One row is a run that was lost to an outage or a suspect node. `jobs` and `attempts` show it as the cluster's.
create table derived.victims (
    job_key varchar,
    attempt integer,
    decides_job boolean,  -- the job's verdict is this run's
    confidence varchar,
    outage_key varchar,
    suspect_node varchar
);

-- The same work: one user's jobs whose names differ only in digits, either on one node or on several.
create macro work_of(person, job_name, is_multi_node) as
hash(person, regexp_replace(job_name, '[0-9]+', '', 'g'), is_multi_node);

create macro is_of_cause(cause, asked) as cause = asked or (asked = 'any' and cause != 'success');
