-- One row is some work that ran on a node in a raised spell, with how often it failed on other nodes in those weeks:
-- of any cause, and of each cause that three users had on the node.
-- Reads: spell_trials, raised_spells, node_trials
-- Empty without: spell_trials
with spell_causes as (
    select
        spell,
        cause
    from spell_trials
    where is_failure
    group by spell, cause
    having count(distinct person) >= 3
    union all
    select
        spell,
        'any' as cause
    from raised_spells
),

weekly as (
    select
        person,
        work_of(person, job_name, is_multi_node) as work,
        week,
        cause,
        runs
    from (
        select
            person,
            job_name,
            week,
            cause,
            is_multi_node,
            count(*) as runs
        from node_trials
        where week in (select spell_trials.week from spell_trials)
        group by all
    )
),

spell_people as (
    select distinct
        raised_spells.spell,
        raised_spells.first_week,
        raised_spells.last_week,
        spell_trials.person
    from spell_trials
    inner join raised_spells on spell_trials.spell = raised_spells.spell
),

-- All runs, less those on the node.
outcomes as (
    select
        spell,
        person,
        work,
        cause,
        sum(runs_here) as runs_here,
        sum(runs - runs_here) as runs_elsewhere
    from (
        select
            spell_people.spell,
            weekly.*,
            0 as runs_here
        from weekly
        inner join spell_people on weekly.person = spell_people.person
        where weekly.week between spell_people.first_week and spell_people.last_week
        union all by name
        select
            spell,
            person,
            work,
            cause,
            0 as runs,
            1 as runs_here
        from spell_trials
    )
    group by spell, person, work, cause
),

cells as (
    select
        outcomes.spell,
        outcomes.work,
        spell_causes.cause,
        sum(outcomes.runs_here) as runs_here,
        sum(outcomes.runs_elsewhere) as runs,
        sum(if(is_of_cause(outcomes.cause, spell_causes.cause), outcomes.runs_elsewhere, 0)) as failed,
        sum(runs) over by_user as user_runs,
        (sum(failed) over by_user + if(spell_causes.cause = 'any', 0.25, 0.1)) / (user_runs + 1) as user_rate
    from outcomes
    inner join spell_causes on outcomes.spell = spell_causes.spell
    group by outcomes.spell, outcomes.person, outcomes.work, spell_causes.cause
    window by_user as (partition by outcomes.spell, outcomes.person, spell_causes.cause)
)

-- With few runs elsewhere, the rate is pulled towards its user's own.
-- Work that ran more than twice, and only on this node, has nothing to be compared with and is left out.
select
    spell,
    work,
    cause,
    (failed + 2 * user_rate) / (runs + 2) as work_rate
from cells
where runs_here > 0 and user_runs > 0 and (runs > 0 or runs_here <= 2)
