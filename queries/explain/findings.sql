-- One row is a finding of any run of a subject.
select
    findings.* replace (coalesce(findings.text, '') as text),
    files.path,
    findings.attempt >= subjects.attempts as is_of_last_run,
    sources.role = 'controller' as is_from_controller
from derived.findings
inner join subjects using (job_key)
left join facts.files using (file_id)
left join knowledge.sources on findings.source = sources.name
order by findings.role, findings.line_no, findings.rule, findings.file_id
