insert into proposals by name
select
    output_findings.*,
    'job_output' as source
from output_findings;

-- One row is a proposal with its place among its run's. The first that may be a root is chosen.
create or replace temp table ranked as
with once as (
    -- A job's files repeat each other, and so do its ranks and overlapping dumps.
    select * from proposals
    qualify
        row_number() over (partition by run, cause, rule, source, standing order by time, line_no, text, file_id) = 1
),

eligible as (
    select
        once.*,
        standings.rank,
        runs.outcome,
        standings.rank is not null and case runs.outcome
            when 'completed'
                then
                    standings.spoils_success is true or (
                        -- A server exits 0 after its engine has died, and what killed the engine comes first.
                        once.standing in ('memory_kill', 'hardware')
                        and once.run in (
                            select doomed.run from once as doomed
                            where doomed.standing = 'doomed'
                        )
                    )
            when 'live' then once.standing in ('never_ran', 'doomed')
            else once.cause != 'success' or runs.outcome = 'open'
        end as may_be_root
    from once
    inner join runs using (run)
    inner join knowledge.standings on once.standing = standings.name
)

select
    eligible.*,
    eligible.may_be_root and row_number() over (
        partition by eligible.run
        order by
            eligible.may_be_root desc,
            eligible.rank asc,
            -- An early kill for memory is the root of a job that then hung, but the kernel knows best whose fault it was.
            eligible.confidence asc,
            eligible.advice is null asc,
            sources.trust asc,
            eligible.time asc,
            eligible.line_no asc,
            eligible.rule asc
    ) = 1 as is_chosen
from eligible
inner join knowledge.sources on eligible.source = sources.name;

-- One row is a run's verdict.
create or replace temp table verdicts as
with defaults as (
    select
        run,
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
    coalesce(chosen.cause, defaults.cause) as cause,
    coalesce(chosen.confidence, defaults.confidence) as confidence,
    if(causes.owner is null, null, coalesce(chosen.owner, causes.owner)) as owner,
    coalesce(chosen.summary, if(chosen.run is null, defaults.summary, causes.meaning)) as summary,
    chosen.rule,
    chosen.rank
from defaults
left join (
    select * from ranked
    where is_chosen
) as chosen
    using (run)
left join knowledge.causes on coalesce(chosen.cause, defaults.cause) = causes.name;
