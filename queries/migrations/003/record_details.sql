alter table facts.job_records add column sluid varchar;  -- Slurm's id of one run, from 24.11
alter table facts.job_records add column submit_line varchar;
alter table facts.job_records add column gpu_type varchar;
alter table facts.job_records add column billing double;
