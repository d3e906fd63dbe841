-- One row is one request of a run, as the line of results that counts for it.
-- Reads: result_lines, superseded_results
-- Empty without: result_lines
-- View.
select * from result_lines
anti join superseded_results using (run, file_id, line_no)
where outcome is not null
