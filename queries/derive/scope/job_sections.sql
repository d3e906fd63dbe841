-- One row is a section of an output or results file that belongs to a job of this slice.
-- Reads: derived.output_jobs, facts.files, scope, task_ids
-- Empty without: derived.output_jobs
select
    output_jobs.* exclude (cluster_id),
    files.kind,
    files.name_scheduler,
    files.name_rule,
    coalesce(
        text_number(output_jobs.named_id),
        unit_of(output_jobs.job, output_jobs.task, coalesce(output_jobs.raw, task_ids.raw))
    ) as unit
from derived.output_jobs
inner join facts.files using (file_id)
semi join scope on output_jobs.job = scope.job
left join task_ids
    on
        output_jobs.job = task_ids.job and output_jobs.task = task_ids.task
        and coalesce(output_jobs.job_time, '9999-01-01') >= task_ids.from_time
        and coalesce(output_jobs.job_time, '9999-01-01') < task_ids.to_time
where output_jobs.cluster_id = getvariable('cluster_id')
