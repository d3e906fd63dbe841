-- One row is a raised spell that chance does not explain, nor sharing jobs with a worse node.
-- Reads: raised_spells, spell_scores, spell_trials
-- Empty without: spell_scores
with strongest as (
    select
        spell,
        -- A bad node often shows best in crashes, which are rare elsewhere.
        max(evidence) filter (cause in ('any', 'crash')) as evidence,
        arg_max(spell_scores, (evidence, cause)) filter (cause in ('any', 'crash')) as best,
        any_value(spell_scores) filter (cause = 'any') as overall
    from spell_scores
    group by spell
),

candidates as (
    select
        strongest.*,
        raised_spells.cluster,
        raised_spells.node,
        2 * raised_spells.tests * exp(-least(strongest.evidence, 200)) as chance
    from strongest
    inner join raised_spells on strongest.spell = raised_spells.spell
    where chance < 0.05
),

-- A run on several candidates counts only against the worst.
ranked as (
    select
        spell_trials.*,
        is_of_cause(spell_trials.cause, candidates.best.cause) as is_telling,
        rank() over (partition by spell_trials.job_key, spell_trials.attempt order by candidates.evidence desc) = 1
            as is_worst
    from spell_trials
    inner join candidates on spell_trials.spell = candidates.spell
),

own as (
    select
        spell,
        min(end_time) as start_time,
        max(end_time) as end_time,
        count(*) filter (is_worst and is_telling) as failures,
        sum(cpu_hours) filter (is_worst and is_failure) as cpu_hours,
        sum(gpu_hours) filter (is_worst and is_failure) as gpu_hours
    from ranked
    group by spell
)

select
    candidates.spell,
    candidates.evidence,
    candidates.cluster,
    candidates.node,
    own.start_time,
    own.end_time,
    candidates.overall.jobs,
    candidates.overall.failures,
    candidates.overall.users,
    round(candidates.overall.expected, 1) as expected,
    printf('%.1e', candidates.chance)::double as chance,
    -- The share of the lost hours that the excess failures account for.
    greatest(0, 1 - candidates.overall.expected / candidates.overall.failures) as excess_share,
    round(own.cpu_hours * excess_share, 1) as cpu_hours,
    round(own.gpu_hours * excess_share, 1) as gpu_hours
from candidates
inner join own on candidates.spell = own.spell
where own.failures >= 1.25 * candidates.best.expected
