-- Removes the output of pruned jobs. Output that belongs to no dated job is as old as its file.
delete from facts.output_lines
where rowid in (
    select line.rowid
    from facts.output_lines as line
    inner join facts.files on line.file_id = files.file_id
    left join derived.output_jobs
        on
            line.file_id = output_jobs.file_id and line.part = output_jobs.part
            and line.position between output_jobs.first_position and output_jobs.last_position
    left join kept_numbers on output_jobs.cluster_id = kept_numbers.cluster_id and output_jobs.job = kept_numbers.job
    where files.modified_time < coalesce(kept_numbers.from_time, $cutoff)
);
