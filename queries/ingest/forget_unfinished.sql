-- Removes a log's unfinished last line. The log has grown, and reading resumes at the start of that line.
delete from facts.log_lines
where is_unfinished and file_id = $file_id
returning cluster_id, job, rule
