-- One row is a line about an id with several runs. Its milestones, which other ids only aggregate, are rows here too.
-- Reads: event_lines, job_lines, multi_run_ids
-- Empty without: multi_run_ids
select
    event_lines.rowid as row_id,
    event_lines.*
from event_lines
semi join multi_run_ids using (unit)
union all by name
select
    -row_number() over () as row_id,
    * exclude (is_milestone)
from job_lines
semi join multi_run_ids using (unit)
where is_milestone
