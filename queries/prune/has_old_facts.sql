-- Has a row when the ingests from $load_id on brought something from before $cutoff.
select 1 as found from facts.files
where load_id >= $load_id and kind is not null and modified_time < $cutoff
union all
select 1 as found from facts.log_lines
where load_id >= $load_id and time < $cutoff
union all
select 1 as found from facts.job_records
where load_id >= $load_id and step is null and coalesce(end_time, start_time, submit_time) < $cutoff
limit 1;
