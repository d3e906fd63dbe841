-- One row is an accounting or queue record of a subject.
-- Empty without: facts.job_records
select
    subjects.job_key,
    records.end_time as time,
    records.source,
    records.file_id,
    files.path,
    records.line_no,
    concat_ws(
        ' ',
        records.job_id,
        records.state,
        if(records.state = 'PENDING', 'Reason=' || records.reason, 'ExitCode=' || records.exit_status)
    ) as text,
    records.source = 'sacct' and records.state is null as lacks_state,
    if(records.state = 'PENDING' and records.reason is not null, records.source = 'sacct', null) as is_reason_old,
    records.is_unlimited,
    coalesce(records.state = 'COMPLETING', false)
    and records.load_id = max(records.load_id) over (partition by subjects.job_key) as is_completing,
    records.seen_time,
    records.expected_start,
    false as is_from_controller
from facts.job_records as records
inner join subjects using (cluster_id, job, job_id)
inner join facts.files using (file_id)
where
    records.step is null
    and coalesce(records.end_time >= subjects.from_time and records.end_time < subjects.to_time, true)
order by records.file_id, records.line_no
