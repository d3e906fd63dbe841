-- One row is a file that holds job output or results, or did until this ingest.
create or replace temp view files_to_bind as
select file_id from facts.files
where kind in ('job_output', 'results')
union all
select file_id from facts.output_lines
union all
select file_id from derived.output_jobs
