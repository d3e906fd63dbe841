-- Marks an output or results file as skipped if all its jobs are pruned, so that it makes no job and is not read again.
update facts.files set kind = null, note = 'pruned', lines = 0, recognised = 0
where file_id in (
    select file.file_id
    from facts.files as file
    left join derived.output_jobs on file.file_id = output_jobs.file_id
    left join kept_numbers on output_jobs.cluster_id = kept_numbers.cluster_id and output_jobs.job = kept_numbers.job
    where file.kind in ('job_output', 'results')
    group by file.file_id
    having bool_and(file.modified_time < coalesce(kept_numbers.from_time, $cutoff))
);
