-- One row is a finding of one of $job_keys whose line is that job's own: it stands in the job's output, or was logged
-- by the slurmstepd that served only this job.
with asked as (
    select
        findings.job_key,
        findings.source,
        findings.file_id,
        findings.line_no,
        findings.summary,
        jobs.raw_id
    from derived.findings
    inner join jobs using (job_key)
    where jobs.job_key in (select unnest($job_keys::json::varchar[]))
)

select * from asked
where source = 'job_output'
union all
select asked.* from facts.log_lines
inner join asked using (file_id, line_no)
where log_lines.prefix_job = asked.raw_id
