-- One row is the short id under which a list may have shown a job that is now described in full.
insert into touched
select distinct
    cluster_id,
    job_number(left(job_id, if(starts_with(job_id, 'j-'), 10, 8))) as job
from facts.job_records
where load_id >= getvariable('load_id') and scheduler = 'bacalhau';
