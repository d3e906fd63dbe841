-- The one row is the number of stored lines, records and requests.
select
    (select count(*) from facts.log_lines)
    + (select count(*) from facts.output_lines)
    + (select count(*) from facts.job_records)
    + (select count(*) from facts.node_records)
    + (select count(*) from facts.requests) as facts;
