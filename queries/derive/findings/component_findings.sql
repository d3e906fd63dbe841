-- One row is a memory kill in one component of a heterogeneous job, as a finding for another component that failed.
-- The components share one script, which fails when any of them runs out of memory.
-- Reads: line_findings, record_findings, step_findings, runs
-- Empty without: line_findings, record_findings, step_findings
with stated as (
    from line_findings
    union all by name
    from record_findings
    union all by name
    from step_findings
)

select stated.* replace (failed.run as run, 'likely' as confidence)
from stated
inner join runs as component using (run)
inner join runs as failed using (parent_id, reuse, attempt)
where
    stated.standing = 'memory_kill' and contains(component.job_id, '+')
    and failed.outcome = 'failed' and failed.run != component.run
