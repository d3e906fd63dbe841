-- One row of `touched` is a job whose stored facts this ingest removed or changed. New facts carry the load's id.
create or replace temp table touched (cluster_id smallint, job bigint);
set variable load_id = $load_id;
