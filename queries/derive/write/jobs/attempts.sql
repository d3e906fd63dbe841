-- One row is a run of a job whose id has several.
-- Reads: runs, verdicts, run_periods
-- Empty without: run_periods
insert into derived.attempts by name
select
    runs.job_key,
    runs.cluster,
    runs.job_id,
    runs.attempt,
    verdicts.state,
    runs.exit_code,
    runs.signal,
    runs.nodes,
    runs.start_time,
    runs.end_time,
    runs.elapsed_seconds,
    verdicts.cause,
    verdicts.confidence,
    verdicts.owner,
    verdicts.rule,
    verdicts.failed_node,
    runs.cpus::double * runs.elapsed_seconds / 3600 as cpu_hours,
    runs.gpus::double * runs.elapsed_seconds / 3600 as gpu_hours
from runs
inner join verdicts using (run)
semi join run_periods using (run)
where runs.is_started;
