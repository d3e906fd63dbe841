-- One row is a run that did not complete, with the number of its last step that succeeded. It outlived earlier steps.
-- Reads: status_claims, runs
-- Empty without: status_claims
select
    run,
    max(try_cast(step as integer)) as last_good_step
from status_claims
where
    exit_code = 0 and means in ('record', 'wait_status')
    and run in (
        select runs.run from runs
        where runs.outcome != 'completed'
    )
group by run
