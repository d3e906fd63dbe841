-- One row is a cause that follows from the state that a workflow manager or a mail gives for a job.
-- Reads: job_events, runs
-- Empty without: job_events
select
    job_events.run,
    inferences.cause,
    job_events.rule,
    -- It never overrules the state that accounting or a daemon gives.
    if(runs.state = inferences.job_state, inferences.standing, 'side') as standing,
    'likely' as confidence,
    inferences.summary,
    job_events.source,
    job_events.file_id,
    job_events.line_no,
    job_events.text
from job_events
inner join knowledge.inferences on upper(job_events.detail) = inferences.job_state
inner join runs using (run)
where job_events.means = 'job_state'
