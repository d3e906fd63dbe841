-- One row is a finding for a job whose only tie to "Kill task failed" is such a spell.
insert into derived.findings by name
select
    node_incidents.job_key,
    node_incidents.job_id,
    jobs.attempts as attempt,
    node_incidents.kind as cause,
    'side' as role,
    'node_drained_after_job' as rule,
    files.kind as source,
    node_incidents.start_time as time,
    node_incidents.file_id,
    node_incidents.line_no,
    node_incidents.node || ': ' || node_incidents.reason as text,
    false as is_chosen,
    'Node '
    || node_incidents.node
    || ' was drained for Kill task failed soon after this job, the only one to end there.' as summary
from derived.node_incidents
inner join jobs using (job_key)
inner join facts.files using (file_id)
anti join derived.findings on node_incidents.job_key = findings.job_key and node_incidents.kind = findings.cause
where node_incidents.kind = 'kill_task_failed';
