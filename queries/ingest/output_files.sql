-- One row is a stored file that is worth reading again with new rules, since only its matching lines were kept.
select file_id from facts.files
where kind in ('job_output', 'results', 'transcript') or (kind is null and lines > 0)
