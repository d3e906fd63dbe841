-- One row is an old line to keep: it is evidence for a kept job, or for a node that is still down.
create or replace temp table anchors as
with staying as (
    select unnest(job_keys) as job_key from kept_numbers
),

cited as (
    select
        findings.file_id,
        findings.line_no
    from derived.findings
    where findings.job_key in (select staying.job_key from staying)
    union
    select
        file_id,
        line_no
    from derived.node_incidents
    where took_node_out and coalesce(end_time, $now) >= $cutoff
)

select
    cited.file_id,
    cited.line_no,
    log_lines.time
from cited
left join facts.log_lines on cited.file_id = log_lines.file_id and cited.line_no = log_lines.line_no
where log_lines.job is null and coalesce(log_lines.time < $cutoff, true);
