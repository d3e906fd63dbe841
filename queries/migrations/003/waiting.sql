alter table facts.job_records add column is_state_cut boolean;  -- CANCELLED+ hides who cancelled
alter table facts.job_records add column is_unlimited boolean;  -- it has no time limit
alter table facts.job_records add column expected_start timestamp;  -- the scheduler's estimate for a waiting job

-- One row is one setting that can keep a job waiting, as scontrol or sinfo showed it.
create table facts.queue_settings (
    file_id integer,
    line_no bigint,  -- where its record starts
    seen_time timestamp,
    scope varchar,  -- qos, association, partition, node_size or reservation
    name varchar,  -- of the QOS, account, partition or reservation
    holder varchar,  -- the user or account that it counts for, if only one
    key varchar,
    value varchar  -- such as cpu=4(3), for a cap of 4 with 3 in use
);
