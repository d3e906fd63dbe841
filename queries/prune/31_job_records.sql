-- Removes the records of pruned jobs.
delete from facts.job_records
where rowid in (
    select record.rowid
    from facts.job_records as record
    inner join facts.files on record.file_id = files.file_id
    left join kept_numbers on record.cluster_id = kept_numbers.cluster_id and record.job = kept_numbers.job
    where
        coalesce(record.end_time, record.start_time, record.submit_time, record.seen_time, files.modified_time)
        < coalesce(kept_numbers.from_time, $cutoff)
);
