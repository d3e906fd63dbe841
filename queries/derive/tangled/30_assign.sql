-- Gives each fact of a tangled id the run that it belongs to.

-- A fact with neither a time nor a place belongs to the last run, or to the wait after it.
create or replace temp macro fits(slot, time, place, is_queue_side) as case
    when place > 0 then slot.attempt = place and slot.job_to = 'infinity'
    when place is not null then slot.runs_back = place
    when
        is_queue_side
        then
            coalesce(time, timestamp '9999-01-01') >= slot.queue_from
            and coalesce(time, timestamp '9999-01-01') < slot.queue_to
    else
        coalesce(time, timestamp '9999-01-01') >= slot.run_from and coalesce(time, timestamp '9999-01-01') < slot.run_to
end;

-- One row is a fact with its run. Lines of a file keep their order when the clock goes back; records have none.
create or replace temp table placements as
with placeable as (
    select
        'marks' as relation,
        marks.rowid as row_id,
        marks.unit,
        marks.source as clock,
        marks.anchor_time,
        marks.place,
        marks.file_id,
        marks.line_no,
        rules.can_befall_waiting as is_queue_side
    from marks
    inner join knowledge.rules on marks.rule = rules.name and rules.means is not null
    union all by name
    select
        'run_records' as relation,
        rowid as row_id,
        unit,
        source || file_id as clock,
        anchor_time,
        place,
        never_started as is_queue_side
    from run_records
    union all by name
    select
        'run_steps' as relation,
        rowid as row_id,
        unit,
        source || file_id as clock,
        anchor_time,
        place
    from run_steps
    union all by name
    select
        'run_output' as relation,
        rowid as row_id,
        unit,
        'job_output' as clock,
        next_time as anchor_time,
        place
    from run_output
)

select
    fact.relation,
    fact.row_id,
    slots.run
from placeable as fact
inner join slots using (unit)
left join clock_shifts using (unit, clock)
left join clock_folds using (unit)
where fits(
    slots,
    steady_time(fact.anchor_time, fact.file_id, fact.line_no, clock_shifts.shift, clock_folds),
    fact.place,
    fact.is_queue_side
);

update marks set run = placements.run
from placements
where placements.relation = 'marks' and marks.rowid = placements.row_id;

update run_records set run = placements.run
from placements
where placements.relation = 'run_records' and run_records.rowid = placements.row_id;

update run_steps set run = placements.run
from placements
where placements.relation = 'run_steps' and run_steps.rowid = placements.row_id;

update run_output set run = placements.run
from placements
where placements.relation = 'run_output' and run_output.rowid = placements.row_id;

update job_files set run = slots.run
from slots
where job_files.unit = slots.unit and fits(slots, null, job_files.place, false);
