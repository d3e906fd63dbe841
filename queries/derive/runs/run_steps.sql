-- One row is a record of a step of a run.
-- Reads: id_steps, placements
-- Empty without: id_steps
-- View.
select
    coalesce(placements.run, id_steps.unit) as run,
    id_steps.*
from id_steps
left join placements on placements.kind = 'step' and id_steps.rowid = placements.row_id
