-- One row is a job number that belongs to a scheduler other than Slurm, whose listings can look the same.
create or replace temp table schedulers as
with claims as (
    select
        job_lines.job,
        sources.scheduler
    from job_lines
    inner join knowledge.sources on job_lines.source = sources.name
    where sources.scheduler != 'slurm'
    union all
    select
        job,
        scheduler
    from facts.job_records semi join scope using (job)
    where cluster_id = getvariable('cluster_id') and scheduler != 'slurm'
    union all
    select
        job,
        name_scheduler
    from job_files
    where name_scheduler != 'slurm'
    union all
    -- Output that names no job can still hold a scheduler's own words, whose rules bear its name.
    select
        run_output.unit,
        sources.scheduler
    from run_output
    inner join knowledge.sources on split_part(run_output.rule, '_', 1) = sources.scheduler
    where run_output.unit < 0 and run_output.means in ('refusal', 'message') and sources.scheduler != 'slurm'
)

select
    job,
    min(scheduler) as scheduler
from claims
group by job;

-- One row is a record of this slice. Each file in derive/staging turns one scheduler's into Slurm's terms.
create or replace temp view scoped_records as
select job_records.* replace (coalesce(schedulers.scheduler, job_records.scheduler) as scheduler)
from facts.job_records
semi join scope on job_records.job = scope.job
left join schedulers on job_records.job = schedulers.job
where job_records.cluster_id = getvariable('cluster_id');
