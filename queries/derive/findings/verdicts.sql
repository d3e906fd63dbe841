-- One row is a run's verdict: its chosen finding or, if it has none, what its outcome alone says.
-- Reads: runs, endings, ranked_proposals, lone_steps
with seen_ends as (
    select run from endings
    where is_logged_by_controller
),

defaults as (
    select
        run,
        state,
        outcome,
        job_id in (select lone_steps.job_id from lone_steps) as is_told_by_step,
        case
            when outcome = 'completed' then 'success'
            when outcome in ('failed', 'stopped') or (outcome = 'open' and end_time is not null) then 'unknown'
            when is_started or state is null then 'running'
            else 'pending'
        end as cause,
        case
            when cause = 'unknown' or state is null then 'possible'
            when recorded_phase is not null and (recorded_state is not distinct from state) then 'certain'
            when cause = 'success' then if(run in (select seen_ends.run from seen_ends), 'certain', 'likely')
            when start_time is not null or is_waiting then 'likely'
            else 'possible'
        end as confidence,
        case cause
            when 'success' then 'completed'
            when 'unknown' then if(outcome = 'open', 'ended_somehow', 'ended_in_state')
            when 'running'
                then
                    if(
                        state = 'COMPLETING',
                        'listed_as_completing',
                        if(outcome = 'live', 'listed_as_running', 'no_end_seen')
                    )
            else case
                when outcome != 'live' then 'no_start_seen'
                when pending_reason is null then 'waits'
                else if(is_reason_old, 'waited_for_reason', 'waits_for_reason')
            end
        end as phrase,
        if(cause in ('unknown', 'pending'), json_object('state', state, 'reason', pending_reason), null) as fields
    from runs
)

select
    defaults.run,
    -- With no end recorded the state is a guess, such as RUNNING. Drop it if the output shows an end.
    if(defaults.outcome = 'open' and chosen.run is not null and chosen.standing != 'never_ran', null, defaults.state)
        as state,
    if(chosen.is_hidden, 'success', coalesce(chosen.cause, defaults.cause)) as cause,
    if(defaults.outcome = 'completed', chosen.cause, null) as hidden_failure,
    case
        when hidden_failure is not null and chosen.confidence = 'certain' then 'likely'
        -- A job need not have ended as its step did.
        when defaults.is_told_by_step and coalesce(chosen.confidence, defaults.confidence) = 'certain' then 'likely'
        else coalesce(chosen.confidence, defaults.confidence)
    end as confidence,
    if(causes.owner is null or chosen.is_hidden, null, coalesce(chosen.owner, causes.owner)) as owner,
    if(chosen.run is null, worded(phrases.text, defaults.fields), coalesce(chosen.summary, causes.meaning)) as summary,
    chosen.rule,
    chosen.node as failed_node
from defaults
left join (
    select * from ranked_proposals
    where is_chosen
) as chosen
    using (run)
left join knowledge.phrases on defaults.phrase = phrases.name
left join knowledge.causes on coalesce(chosen.cause, defaults.cause) = causes.name
