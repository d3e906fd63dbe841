-- One row is a job whose id another job has had too.
-- Reads: slots, runs
-- Empty without: slots
insert into derived.reused_ids
select distinct
    runs.job_key,
    slots.job_from,
    slots.job_to
from slots
inner join runs using (run)
where isfinite(slots.job_from) or isfinite(slots.job_to);
