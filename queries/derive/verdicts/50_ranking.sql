-- What derive/output proposed joins the rest.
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
            eligible.confidence asc,
            eligible.advice is null asc,
            sources.trust asc,
            eligible.time asc,
            eligible.line_no asc,
            eligible.rule asc
    ) = 1 as is_chosen
from eligible
inner join knowledge.sources on eligible.source = sources.name;
