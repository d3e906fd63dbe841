-- One row is a moment at which appended output shows a new run, where no log or record has the runs' times.
-- Reads: event_lines, logged_ids, id_records
-- Empty without: event_lines
with interruptions as (
    select * from event_lines
    where rule in ('slurm_requeue', 'slurm_preemption', 'slurm_node_failure') and source = 'job_output'
),

timed_elsewhere as (
    select unit from logged_ids
    where last_start_time is not null
    union all
    select unit from id_records
    where start_time is not null
),

later_ends as (
    select
        interruptions.unit,
        interruptions.time
    from interruptions
    inner join event_lines as later on interruptions.unit = later.unit and interruptions.file_id = later.file_id
    where
        later.line_no > interruptions.line_no and (
            (later.means in ('end', 'requeue') and later.time > interruptions.time + interval 5 minutes)
            or (later.rule = 'slurm_oom_kill' and later.plain_after < interruptions.plain_after)
        )
    union all
    select
        interruptions.unit,
        interruptions.time
    from interruptions
    inner join id_records using (unit)
    where id_records.state in ('COMPLETED', 'TIMEOUT', 'OUT_OF_MEMORY') and interruptions.plain_after > 0
)

select distinct
    unit,
    file_id,
    time + interval 5 seconds as time
from interruptions
anti join timed_elsewhere using (unit)
where
    (means = 'requeue' and plain_after > 0)
    or (unit, time) in (select (later_ends.unit, later_ends.time) from later_ends)
