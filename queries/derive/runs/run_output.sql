-- One row is a kept line of a run's output.
-- Reads: job_output_lines, placements
-- Empty without: job_output_lines
-- View.
select
    coalesce(placements.run, job_output_lines.unit) as run,
    job_output_lines.*
from job_output_lines
left join placements on placements.kind = 'output' and job_output_lines.rowid = placements.row_id
