-- One row is a stored job that this slice replaces.
-- Reads: derived.jobs, scope
-- Empty without: derived.jobs
select job_key from derived.jobs
where
    cluster is not distinct from getvariable('cluster')
    and coalesce(parent_id, raw_id, job_number(job_id)) in (select scope.job from scope)
