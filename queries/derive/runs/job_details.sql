-- One row is a job, with the columns of its records that no verdict needs. The writer of `jobs` copies them all.
-- Reads: run_records, run_periods, multi_run_ids, relisted
-- Empty without: id_records
-- View.
with listings as not materialized (
    select
        run_records.*,
        if(
            starts_with(run_records.stdout_path, '/') or run_records.work_dir is null,
            run_records.stdout_path,
            rtrim(run_records.work_dir, '/') || '/' || run_records.stdout_path
        ) as output_path,
        coalesce(run_periods.reuse, 1) as reuse,
        coalesce(run_periods.attempt, 1) as attempt,
        -- The last run counts most, and the wait after it least.
        if(run_periods.is_waiting, 0, coalesce(run_periods.attempt, 1)) as recency,
        run_records.unit in (select multi_run_ids.unit from multi_run_ids)
        or run_records.run in (select relisted.run from relisted) as needs_merging
    from run_records
    left join run_periods on run_records.run = run_periods.run
)

select
    unit,
    reuse,
    job_name,
    account,
    qos,
    dependency,
    work_dir,
    output_path,
    submit_line,
    gpu_type,
    billing,
    cancelled_by
from listings
where not needs_merging
union all by name
select
    unit,
    reuse,
    arg_max(job_name, (length(job_name), attempt, freshness)) as job_name,
    arg_max(account, (recency, length(account), freshness)) as account,
    arg_max(qos, (recency, qos)) as qos,
    arg_max(dependency, (attempt, source != 'sacct', dependency)) as dependency,
    arg_max(work_dir, (recency, freshness)) as work_dir,
    arg_max(output_path, (recency, freshness)) as output_path,
    arg_max(submit_line, (length(submit_line), freshness)) as submit_line,
    arg_max(gpu_type, (recency, freshness)) as gpu_type,
    arg_max(billing, (recency, freshness)) as billing,
    arg_max(cancelled_by, (attempt, freshness)) as cancelled_by
from listings
where needs_merging
group by unit, reuse
