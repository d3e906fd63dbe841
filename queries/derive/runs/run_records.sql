-- One row is a record of a run. Of two records, the one with the greater `freshness` is believed.
-- Reads: id_records, placements
-- Empty without: id_records
-- View.
select
    coalesce(placements.run, id_records.unit) as run,
    id_records.*,
    -- A final record outranks a snapshot, a newer snapshot an older one, sacct the other listings, and a later end an
    -- earlier one. One number compares much quicker than a row of values.
    (case id_records.phase when 'ended' then 3 when 'running' then 2 else 1 end::hugeint << 90)
    + (greatest(epoch(id_records.seen_time), 0)::hugeint << 44)
    + (case id_records.source when 'sacct' then 2 when 'scontrol' then 1 else 0 end::hugeint << 40)
    + greatest(epoch(id_records.end_time), 0)::hugeint as freshness
from id_records
left join placements on placements.kind = 'record' and id_records.rowid = placements.row_id
