-- The views here are the slice's facts, each with the run that it belongs to. An id with one run is its own `run`.

-- A fact with neither a time nor a place belongs to the last run, or to the wait after it.
create or replace temp macro fits(slot, time, place, is_queue_side) as case
    when place > 0 then slot.attempt = place and slot.job_to = 'infinity'
    when place is not null then slot.runs_back = place
    when is_queue_side then coalesce(time, timestamp '9999-01-01') >= slot.queue_from and coalesce(time, timestamp '9999-01-01') < slot.queue_to
    else coalesce(time, timestamp '9999-01-01') >= slot.run_from and coalesce(time, timestamp '9999-01-01') < slot.run_to
end;

create or replace temp view marks as
select job_lines.*, job_lines.unit as run from job_lines anti join tangled using (unit)
union all
select job_lines.*, slots.run
from job_lines
inner join slots using (unit)
left join clock_shifts on job_lines.unit = clock_shifts.unit and job_lines.source = clock_shifts.clock
left join clock_folds on job_lines.unit = clock_folds.unit
where fits(
    slots,
    steady_time(job_lines.anchor_time, job_lines.file_id, job_lines.line_no, clock_shifts.shift, clock_folds),
    job_lines.place,
    job_lines.rule in ('job_cancelled', 'deadline_missed', 'dependency_failed')
);

create or replace temp view run_records as
select job_rows.*, job_rows.unit as run from job_rows anti join tangled using (unit)
union all
select job_rows.*, slots.run
from job_rows
inner join slots using (unit)
left join clock_shifts on job_rows.unit = clock_shifts.unit and job_rows.source || job_rows.file_id = clock_shifts.clock
left join clock_folds on job_rows.unit = clock_folds.unit
where fits(
    slots, steady_time(job_rows.anchor_time, null, null, clock_shifts.shift, clock_folds), job_rows.place, job_rows.never_started
);

create or replace temp view run_steps as
select step_rows.*, step_rows.unit as run from step_rows anti join tangled using (unit)
union all
select step_rows.*, slots.run
from step_rows
inner join slots using (unit)
left join clock_shifts on step_rows.unit = clock_shifts.unit and step_rows.source || step_rows.file_id = clock_shifts.clock
left join clock_folds on step_rows.unit = clock_folds.unit
where fits(slots, steady_time(step_rows.anchor_time, null, null, clock_shifts.shift, clock_folds), step_rows.place, false);

create or replace temp table run_output as
select job_output.*, coalesce(slots.run, job_output.unit) as run
from job_output
left join slots using (unit)
left join clock_shifts on job_output.unit = clock_shifts.unit and clock_shifts.clock = 'job_output'
left join clock_folds on job_output.unit = clock_folds.unit
where slots.run is null or fits(slots, steady_time(job_output.next_time, null, null, clock_shifts.shift, clock_folds), job_output.place, false);

create or replace temp table run_files as
select distinct job_files.* exclude (part, first_position, last_position), coalesce(slots.run, job_files.unit) as run
from job_files
left join slots using (unit)
where slots.run is null or fits(slots, null, job_files.place, false);
