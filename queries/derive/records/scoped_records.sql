-- One row is a record of this slice, in its own scheduler's terms.
-- Reads: facts.job_records, scope, job_schedulers
-- Empty without: facts.job_records
-- View.
select job_records.* replace (coalesce(job_schedulers.scheduler, job_records.scheduler) as scheduler)
from facts.job_records
semi join scope on job_records.job = scope.job
left join job_schedulers on job_records.job = job_schedulers.job
where job_records.cluster_id = getvariable('cluster_id')
