-- The one row is the number of stored lines, records and requests, and whether any of them is a scheduler's own word.
select
    (select count(*) from facts.log_lines)
    + (select count(*) from facts.output_lines)
    + (select count(*) from facts.job_records)
    + (select count(*) from facts.node_records)
    + (select count(*) from facts.queue_settings)
    + (select count(*) from facts.requests) as facts,
    exists (select 1 from facts.job_records) or exists (select 1 from facts.log_lines) as has_sources;
