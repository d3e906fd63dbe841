-- Only jobs with several runs have rows here. The views take the others' single run from their job's row.
create table derived.attempts (
    job_key varchar,
    cluster varchar,
    job_id varchar,
    attempt integer,
    state varchar,
    cause varchar,
    confidence varchar,
    owner varchar,
    exit_code integer,
    signal integer,
    nodes varchar,
    start_time timestamp,
    end_time timestamp,
    elapsed_seconds bigint,
    cpu_hours double,
    gpu_hours double,
    rule varchar,
    failed_node varchar
);

-- Every run, with the verdict that its own evidence gives.
create view derived.runs as
select
    job_key,
    cluster,
    job_id,
    1 as attempt,
    state,
    cause,
    confidence,
    owner,
    exit_code,
    signal,
    nodes,
    start_time,
    end_time,
    elapsed_seconds,
    cpu_hours,
    gpu_hours,
    rule,
    failed_node,
    user_name,
    job_name,
    submit_time
from derived.jobs
anti join derived.attempts using (job_key)
where jobs.attempts > 0 and cause != 'pending'
union all
select
    attempts.*,
    jobs.user_name,
    jobs.job_name,
    jobs.submit_time
from derived.jobs
inner join derived.attempts using (job_key);

create view attempts as
select
    runs.* exclude (rule, failed_node, user_name, job_name, submit_time) replace (
        coalesce(victims.confidence, runs.confidence) as confidence,
        case when victims.job_key is null then runs.owner else 'cluster' end as owner
    ),
    victims.outage_key,
    victims.suspect_node
from derived.runs
left join derived.victims on runs.job_key = victims.job_key and runs.attempt = victims.attempt;

comment on view attempts is 'One row is one run of a job; a requeue makes another.';
comment on column attempts.job_key is 'Identifies the job across clusters and reused ids. Join on it.';
comment on column attempts.cluster is 'The cluster''s name; null when no source gives one.';
comment on column attempts.job_id is 'The id as sacct prints it.';
comment on column attempts.attempt is 'Which run of the job, from 1.';
comment on column attempts.state is 'The scheduler''s state for this run.';
comment on column attempts.cause is 'Why this run ended.';
comment on column attempts.confidence is 'certain, likely or possible.';
comment on column attempts.owner is 'Who can fix it; null when nothing failed.';
comment on column attempts.exit_code is 'The run''s true exit code.';
comment on column attempts.signal is 'The real signal that killed it.';
comment on column attempts.nodes is 'Host list.';
comment on column attempts.start_time is 'When it started.';
comment on column attempts.end_time is 'When it ended.';
comment on column attempts.elapsed_seconds is 'Wall time.';
comment on column attempts.cpu_hours is 'CPUs times wall hours.';
comment on column attempts.gpu_hours is 'GPUs times wall hours.';
comment on column attempts.outage_key is 'The outage that it was lost to, if any.';
comment on column attempts.suspect_node is 'The suspect node that it was lost to, if any.';
