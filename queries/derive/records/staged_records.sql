-- One row is a record of any scheduler, in Slurm's terms.
-- Reads: slurm_records, spur_records, bacalhau_records
-- Empty without: facts.job_records
-- View.
select * from slurm_records
union all by name
select * from spur_records
union all by name
select * from bacalhau_records
