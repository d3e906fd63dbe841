-- One row is an output or results file of a run.
-- Reads: job_sections, placements
-- Empty without: job_sections
select distinct
    coalesce(placements.run, job_sections.unit) as run,
    job_sections.* exclude (part, first_position, last_position)
from job_sections
left join placements on placements.kind = 'section' and job_sections.rowid = placements.row_id
