-- One row is a line of a log or of job output that may bear on how a run ended.
-- Reads: event_lines, placements
-- Empty without: event_lines
-- View.
select
    coalesce(placements.run, event_lines.unit) as run,
    event_lines.*
from event_lines
left join placements on placements.kind = 'line' and event_lines.rowid = placements.row_id
