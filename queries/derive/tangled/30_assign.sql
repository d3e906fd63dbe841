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

update marks set run = placed.run
from (
    select
        fact.rowid as row_id,
        slots.run
    from marks as fact
    inner join slots on fact.unit = slots.unit
    left join clock_shifts on fact.unit = clock_shifts.unit and fact.source = clock_shifts.clock
    left join clock_folds on fact.unit = clock_folds.unit
    where fits(
        slots,
        steady_time(fact.anchor_time, fact.file_id, fact.line_no, clock_shifts.shift, clock_folds),
        fact.place,
        fact.rule in ('job_cancelled', 'job_aborted', 'deadline_missed', 'dependency_failed')
    )
) as placed
where marks.rowid = placed.row_id;

update run_records set run = placed.run
from (
    select
        fact.rowid as row_id,
        slots.run
    from run_records as fact
    inner join slots on fact.unit = slots.unit
    left join clock_shifts on fact.unit = clock_shifts.unit and fact.source || fact.file_id = clock_shifts.clock
    left join clock_folds on fact.unit = clock_folds.unit
    where fits(
        slots,
        steady_time(fact.anchor_time, null, null, clock_shifts.shift, clock_folds),
        fact.place,
        fact.never_started
    )
) as placed
where run_records.rowid = placed.row_id;

update run_steps set run = placed.run
from (
    select
        fact.rowid as row_id,
        slots.run
    from run_steps as fact
    inner join slots on fact.unit = slots.unit
    left join clock_shifts on fact.unit = clock_shifts.unit and fact.source || fact.file_id = clock_shifts.clock
    left join clock_folds on fact.unit = clock_folds.unit
    where fits(
        slots,
        steady_time(fact.anchor_time, null, null, clock_shifts.shift, clock_folds),
        fact.place,
        false
    )
) as placed
where run_steps.rowid = placed.row_id;

update run_output set run = placed.run
from (
    select
        fact.rowid as row_id,
        slots.run
    from run_output as fact
    inner join slots on fact.unit = slots.unit
    left join clock_shifts on fact.unit = clock_shifts.unit and 'job_output' = clock_shifts.clock
    left join clock_folds on fact.unit = clock_folds.unit
    where fits(
        slots,
        steady_time(fact.next_time, null, null, clock_shifts.shift, clock_folds),
        fact.place,
        false
    )
) as placed
where run_output.rowid = placed.row_id;

update job_files set run = slots.run
from slots
where job_files.unit = slots.unit and fits(slots, null, job_files.place, false);
