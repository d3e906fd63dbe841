-- A log that grew is read on from the start of its unfinished last line, so the stored half has to go.
delete from facts.log_lines
where is_unfinished and file_id = $file_id
returning cluster_id, job, rule
