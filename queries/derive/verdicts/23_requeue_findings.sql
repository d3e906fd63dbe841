-- A requeue that nothing else explains was asked for.
insert into proposals by name
with requeues as (
    select
        run,
        rule,
        source,
        file_id,
        line_no,
        time,
        text
    from marks
    where means = 'requeue'
    union all
    select
        run,
        'state_requeued',
        source,
        file_id,
        line_no,
        end_time,
        job_id || ' REQUEUED'
    from run_records
    where state = 'REQUEUED'
)

select
    requeues.*,
    'cancelled' as cause,
    'stopped' as standing,
    'possible' as confidence,
    'unknown' as owner,
    'It was stopped and put back into the queue, as scontrol requeue does.' as summary,
    'It runs again by itself unless it is held. If the requeue was not meant, ask the administrators.' as advice
from requeues
inner join runs using (run)
where runs.state = 'REQUEUED' and not runs.is_unkillable and coalesce(runs.exit_code, 0) in (0, 137, 143);
