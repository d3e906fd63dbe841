-- One row is a job, with the columns of its records that no verdict needs. The writer of `jobs` copies them all.
-- Reads: run_records, run_periods, multi_run_ids, relisted
-- Empty without: id_records
-- View.
with listings as not materialized (
    select
        run_records.*,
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
    dependency
from listings
where not needs_merging
union all by name
select
    unit,
    reuse,
    arg_max(job_name, (length(job_name), attempt, freshness)) as job_name,
    arg_max(account, (recency, length(account), freshness)) as account,
    arg_max(qos, (recency, qos)) as qos,
    arg_max(dependency, (attempt, dependency)) as dependency
from listings
where needs_merging
group by unit, reuse
