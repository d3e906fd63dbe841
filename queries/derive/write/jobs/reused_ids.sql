-- One row is a job whose id another job has had too.
-- Reads: run_periods, runs
-- Empty without: run_periods
insert into derived.reused_ids
select distinct
    runs.job_key,
    run_periods.job_from,
    run_periods.job_to
from run_periods
inner join runs using (run)
where isfinite(run_periods.job_from) or isfinite(run_periods.job_to);
