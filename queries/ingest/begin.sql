-- One row of `touched` is a job whose stored facts this ingest removed or changed. New facts carry the load's id.
create or replace temp table touched (cluster_id smallint, job bigint);
-- settle_years.sql fills this where it has something to do.
create or replace temp table year_shifts (file_id integer, years integer);
set variable load_id = $load_id;
