-- Replaces the findings of the jobs that only an incident on their node ties to "Kill task failed".
-- Incidents are found after the jobs are written, so these findings are never a root and skip the ranking.
-- Reads: attributed_incidents, derived.jobs, facts.files, derived.findings
-- Empty without: attributed_incidents, derived.node_incidents
delete from derived.findings
where rule = 'node_drained_after_job';

insert into derived.findings by name
select
    incidents.job_key,
    incidents.job_id,
    jobs.attempts as attempt,
    inferences.cause,
    'side' as role,
    inferences.name as rule,
    files.kind as source,
    incidents.start_time as time,
    incidents.file_id,
    incidents.line_no,
    incidents.node || ': ' || incidents.reason as text,
    false as is_chosen,
    fill(inferences.summary, json_object('node', incidents.node)) as summary
from attributed_incidents as incidents
inner join knowledge.inferences on inferences.name = 'node_drained_after_job'
inner join derived.jobs using (job_key)
inner join facts.files using (file_id)
anti join derived.findings on incidents.job_key = findings.job_key and inferences.cause = findings.cause
where incidents.kind = 'kill_task_failed';
