-- One row is a line, record or file section of an id with several runs, and the run that it belongs to.
-- Reads: multi_run_lines, id_records, id_steps, job_output_lines, job_sections, run_periods, clock_shifts
-- Reads: clock_folds
-- Empty without: run_periods
with placeable as (
    -- Only lines have a `line_no` here: their order in the file still holds when the clock goes back.
    select
        'line' as kind,
        lines.row_id,
        lines.unit,
        lines.source as clock,
        lines.anchor_time,
        lines.place,
        lines.job_time,
        lines.file_id,
        lines.line_no,
        rules.can_befall_waiting as can_be_of_wait
    from multi_run_lines as lines
    inner join knowledge.rules on lines.rule = rules.name
    union all by name
    select
        'record' as kind,
        rowid as row_id,
        unit,
        source || file_id as clock,
        anchor_time,
        place,
        never_started as can_be_of_wait
    from id_records
    union all by name
    select
        'step' as kind,
        rowid as row_id,
        unit,
        source || file_id as clock,
        anchor_time,
        place
    from id_steps
    union all by name
    select
        'output' as kind,
        rowid as row_id,
        unit,
        'job_output' as clock,
        next_time as anchor_time,
        place,
        job_time
    from job_output_lines
    union all by name
    select
        'section' as kind,
        rowid as row_id,
        unit,
        place,
        job_time
    from job_sections
),

timed as (
    select
        fact.*,
        -- A fact with neither a time nor a place belongs to the last run, or to the wait after it.
        coalesce(
            steady_time(fact.anchor_time, fact.file_id, fact.line_no, clock_shifts.shift, clock_folds), '9999-01-01'
        ) as time
    from placeable as fact
    semi join run_periods using (unit)
    left join clock_shifts using (unit, clock)
    left join clock_folds using (unit)
)

select
    timed.kind,
    timed.row_id,
    arg_max(periods.run, (periods.reuse, periods.attempt)) as run
from timed
inner join run_periods as periods using (unit)
where
    case
        when timed.place > 0 then periods.attempt = timed.place and periods.job_to = 'infinity'
        when timed.place is not null
            then
                greatest(timed.place, periods.runs_back - periods.attempt + 1) = periods.runs_back
                and coalesce(timed.job_time + interval 1 day, '9999-01-01') >= periods.job_from
        when timed.can_be_of_wait then timed.time >= periods.queue_from and timed.time < periods.queue_to
        else timed.time >= periods.run_from and timed.time < periods.run_to
    end
group by timed.kind, timed.row_id
