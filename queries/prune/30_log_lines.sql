-- Removes the lines of pruned jobs, and other old lines unless they are recognised and within seconds of an anchor.
-- A line with no time is as old as its file.
delete from facts.log_lines
where rowid in (
    select line.rowid
    from facts.log_lines as line
    inner join facts.files on line.file_id = files.file_id
    left join kept_numbers
        on line.cluster_id = kept_numbers.cluster_id and coalesce(line.job, line.prefix_job) = kept_numbers.job
    where
        coalesce(line.time, files.modified_time) < coalesce(kept_numbers.from_time, $cutoff)
        and not exists (
            select 1 from anchors
            where
                anchors.file_id = line.file_id and line.job is null and line.rule is not null
                and line.time between anchors.time - interval 5 seconds and anchors.time + interval 5 seconds
        )
);
