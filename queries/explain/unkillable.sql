-- One row is a subject that left a process that could not be killed, with the version of slurmd at that time.
with stuck as (
    select * from subjects
    semi join derived.findings on subjects.job_key = findings.job_key and findings.cause = 'kill_task_failed'
),

versions as (
    select
        stuck.job_key,
        arg_max(log_lines.detail, log_lines.time) as version
    from facts.log_lines
    inner join stuck using (cluster_id)
    where log_lines.rule = 'node_started' and log_lines.time <= stuck.last_time is not false
    group by stuck.job_key
)

select
    stuck.job_key,
    expand_hosts(stuck.nodes)[1] as first_node,
    versions.version
from stuck
left join versions using (job_key)
