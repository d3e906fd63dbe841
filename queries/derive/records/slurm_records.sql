-- One row is a record of Slurm's, with a status only where the value is a real one.
-- Reads: job_sections, facts.files, job_output_lines, scoped_records, lone_steps
-- Empty without: facts.job_records
-- View.
with self_listed as (
    -- A script that lists its own job sees it as RUNNING. Ignore that state if the same output shows an error.
    select distinct
        job_sections.file_id,
        job_sections.job
    from job_sections
    inner join facts.files using (file_id)
    inner join job_output_lines using (file_id, part)
    inner join knowledge.rules on job_output_lines.rule = rules.name
    where
        (rules.cause is not null or rules.means = 'process_signal')
        and (job_sections.part = 0 or files.name_job is not null)
),

records as not materialized (
    select * from scoped_records
    union all
    select * from lone_steps
)

select
    records.* replace (
        -- jobcomp keeps only the base state, so a run that was requeued reads PENDING.
        case
            when source = 'jobcomp' and state = 'PENDING' then 'REQUEUED'
            when state = 'RUNNING' and self_listed.job is not null then null
            else state
        end as state,
        case
            when step is not null then exit_status
            when state in ('NODE_FAIL', 'DEADLINE', 'BOOT_FAIL') and exit_status in ('1:0', '0:1') then null
            when state = 'FAILED' and exit_status = '0:0' and not exit_status_is_whole then '128:0'
            when state != 'COMPLETED' and exit_status = '0:0' then null
            else exit_status
        end as exit_status
    )
from records
left join self_listed using (file_id, job)
where scheduler = 'slurm'
