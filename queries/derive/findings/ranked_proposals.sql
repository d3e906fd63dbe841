-- One row is a proposal, with whether it may be its run's root cause and whether it is the one chosen.
-- Reads: proposals, runs, retried_runs
-- Empty without: proposals
with doomed as (
    select distinct run from proposals
    where standing = 'doomed'
),

-- Completed runs with no failure to hide: it is their cause, or a second try made up for it.
hiding_nothing as (
    select proposals.run from proposals
    inner join knowledge.standings on proposals.standing = standings.name
    where standings.spoils_success
    union
    select run from retried_runs
)

select
    proposals.*,
    (
        runs.outcome = 'completed' and standings.may_be_hidden and hiding_nothing.run is null
        and proposals.cause != 'cancelled'
    ) is true as is_hidden,
    standings.rank is not null and case runs.outcome
        when 'completed'
            then
                standings.spoils_success is true or is_hidden
                -- A server exits 0 after its engine has died, and what killed the engine is the root.
                or (proposals.standing in ('memory_kill', 'hardware') and doomed.run is not null)
        when 'live' then proposals.standing in ('never_ran', 'doomed')
        else proposals.cause != 'success' or runs.outcome = 'open'
    end as may_be_root,
    may_be_root and row_number() over (
        partition by proposals.run
        order by
            may_be_root desc,
            standings.rank asc,
            confidence_rank(proposals.confidence) asc,
            proposals.advice is null asc,
            sources.trust asc,
            proposals.time asc,
            proposals.line_no asc,
            proposals.rule asc
    ) = 1 as is_chosen
from proposals
inner join runs using (run)
left join doomed using (run)
left join hiding_nothing using (run)
inner join knowledge.standings on proposals.standing = standings.name
inner join knowledge.sources on proposals.source = sources.name
