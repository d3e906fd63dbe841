-- One row is a run's verdict.
create or replace temp table verdicts as
with defaults as (
    select
        run,
        state,
        outcome,
        case
            when outcome = 'completed' then 'success'
            when outcome in ('failed', 'stopped') or (outcome = 'open' and end_time is not null) then 'unknown'
            when is_started or state is null then 'running'
            else 'pending'
        end as cause,
        case
            when cause = 'unknown' or state is null then 'possible'
            when recorded_phase is not null and (recorded_state is not distinct from state) then 'certain'
            when
                cause = 'success'
                then if(run in (
                    select endings.run from endings
                    where endings.is_logged_by_controller
                ), 'certain', 'likely')
            when start_time is not null or is_waiting then 'likely'
            else 'possible'
        end as confidence,
        case
            when cause = 'success' then 'It completed.'
            when cause = 'unknown' and outcome = 'open' then 'It ended, and the input does not say how.'
            when cause = 'unknown' then 'It ended as ' || state || ', and the input does not say why.'
            when
                cause = 'running'
                then if(outcome = 'live', 'It had not ended when it was last listed.', 'The input shows no end for it.')
            when outcome = 'live' then concat('It waits in the queue', ': ' || pending_reason, '.')
            else 'It was queued, and the input shows no start.'
        end as summary
    from runs
)

select
    defaults.run,
    -- RUNNING was only a guess for a job whose output shows its end.
    if(defaults.outcome = 'open' and chosen.run is not null and chosen.standing != 'never_ran', null, defaults.state)
        as state,
    coalesce(chosen.cause, defaults.cause) as cause,
    coalesce(chosen.confidence, defaults.confidence) as confidence,
    if(causes.owner is null, null, coalesce(chosen.owner, causes.owner)) as owner,
    coalesce(chosen.summary, if(chosen.run is null, defaults.summary, causes.meaning)) as summary,
    chosen.rule
from defaults
left join (
    select * from ranked
    where is_chosen
) as chosen
    using (run)
left join knowledge.causes on coalesce(chosen.cause, defaults.cause) = causes.name;
