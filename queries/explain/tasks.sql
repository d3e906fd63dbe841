-- One row is a subject, with the values by which an array's tasks are grouped.
with roots as (
    select
        findings.job_key,
        findings.attempt,
        findings.rule,
        findings.file_id,
        findings.line_no,
        rules.group_by
    from derived.findings
    semi join subjects using (job_key)
    inner join knowledge.rules on findings.rule = rules.name
    where findings.is_chosen and rules.group_by is not null
),

group_values as (
    select
        roots.job_key,
        roots.rule,
        arg_max(line_fields(output_lines) ->> roots.group_by, roots.attempt) as group_value
    from facts.output_lines
    inner join roots using (file_id, line_no, rule)
    group by roots.job_key, roots.rule
)

select
    subjects.job_key,
    subjects.job_id,
    job_task(subjects.job_id, subjects.job) as task,
    subjects.cause,
    subjects.hidden_failure,
    subjects.rule,
    subjects.summary,
    group_values.group_value,
    subjects.memory_bytes,
    subjects.limit_seconds
from subjects
left join group_values using (job_key, rule)
