-- One row is a job number that belongs to another scheduler than the default one, whose listings can look the same.
-- Reads: job_lines, facts.job_records, scope, job_sections, job_output_lines
with others as (
    select name as scheduler from knowledge.schedulers
    where not is_default
),

other_sources as (
    select * from knowledge.sources
    semi join others using (scheduler)
),

claims as (
    select
        job_lines.job,
        other_sources.scheduler
    from job_lines
    inner join other_sources on job_lines.source = other_sources.name
    union all
    select
        job,
        scheduler
    from facts.job_records
    semi join others using (scheduler)
    semi join scope using (job)
    where cluster_id = getvariable('cluster_id')
    union all
    select
        job,
        name_scheduler
    from job_sections
    semi join others on job_sections.name_scheduler = others.scheduler
    union all
    -- Output that names no job can still hold a scheduler's own words.
    select
        job_output_lines.unit,
        rules.scheduler
    from job_output_lines
    inner join knowledge.rules on job_output_lines.rule = rules.name
    semi join others on rules.scheduler = others.scheduler
    where job_output_lines.unit < 0 and job_output_lines.means in ('refusal', 'message')
)

select
    job,
    min(scheduler) as scheduler
from claims
group by job
