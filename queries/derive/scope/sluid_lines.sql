-- One row is a line of sluid_mentions with its job, where another line or a record gives both ids.
-- Reads: sluid_mentions, facts.log_lines, facts.job_records
-- Empty without: sluid_mentions
with ids as (
    select
        regexp_extract(message, ' SLUID=(\w+)', 1) as sluid,
        job,
        task,
        raw
    from facts.log_lines
    where job is not null and contains(message, ' SLUID=') and cluster_id = getvariable('cluster_id')
    union all
    select
        sluid,
        job,
        job_task(job_id, job) as task,
        raw
    from facts.job_records
    where sluid is not null and step is null and cluster_id = getvariable('cluster_id')
)

select sluid_mentions.* exclude (sluid) replace (ids.job as job, ids.task as task, ids.raw as raw)
from sluid_mentions
inner join ids on sluid_mentions.sluid = ids.sluid
qualify row_number() over (partition by sluid_mentions.file_id, sluid_mentions.line_no order by ids.task, ids.job) = 1
