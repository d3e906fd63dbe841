-- Repeats from overlapping dumps are removed when the ingest finishes.
insert into facts.job_records by name
select
    *,
    job_number(job_id) as job
from incoming
