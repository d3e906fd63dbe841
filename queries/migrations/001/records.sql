-- One row is one version of an accounting or queue record, for a job or a step.
create table facts.job_records (
    file_id integer,
    line_no bigint,
    load_id integer,
    cluster_id smallint,
    job bigint,  -- job_number(job_id)
    source varchar,  -- sacct, jobcomp (sacct -c too), scontrol, squeue or bacalhau
    scheduler varchar,  -- slurm, spur or bacalhau
    job_id varchar,  -- as sacct prints it, without the step: 123, 123_4, 123+1, 123_[2-9%1]
    raw bigint,  -- only where the source gives it
    step varchar,  -- null on a job's own row
    attempt integer,  -- only where the source lists a job's runs itself, from 1
    job_name varchar,
    user_name varchar,
    uid bigint,
    account varchar,
    partition varchar,
    qos varchar,
    state varchar,  -- the scheduler's word, in full and in upper case
    cancelled_by varchar,
    exit_status varchar,  -- code:signal
    exit_status_is_whole boolean,  -- false where 128 may have been taken off the code
    derived_exit_status varchar,
    reason varchar,
    dependency varchar,
    submit_time timestamp,
    start_time timestamp,
    end_time timestamp,
    elapsed_seconds bigint,
    limit_seconds bigint,
    cpu_seconds double,
    nodes varchar,
    node_count integer,
    cpus integer,
    gpus integer,
    memory_bytes bigint,  -- requested for each node
    max_rss_bytes bigint,
    work_dir varchar,
    stdout_path varchar,
    stderr_path varchar,
    failed_node varchar,
    restarts integer,
    preempted_by varchar,
    seen_time timestamp  -- when the snapshot was taken; null once the record has an end
);

-- One row is what one listing said about some nodes.
create table facts.node_records (
    file_id integer,
    line_no bigint,
    load_id integer,
    cluster_id smallint,
    source varchar,  -- sinfo, scontrol or sacctmgr
    hosts varchar,
    state varchar,  -- as printed, in upper case
    reason varchar,
    set_by varchar,
    start_time timestamp,
    end_time timestamp,
    seen_time timestamp
);
