-- One row is a raised spell and a cause, or any: how often work failed of it on the node, against on other nodes.
-- Jobs are not independent trials, so they count in batches: one user's like-named jobs of one day.
-- Reads: spell_trials, work_rates
-- Empty without: work_rates
with batches as (
    select
        spell_trials.spell,
        spell_trials.person,
        work_rates.cause,
        work_rates.work_rate,
        count(*) as runs,
        count(*) filter (is_of_cause(spell_trials.cause, work_rates.cause)) as failed_runs
    from spell_trials
    inner join work_rates on spell_trials.spell = work_rates.spell and spell_trials.work = work_rates.work
    group by
        spell_trials.spell, spell_trials.person, spell_trials.work, spell_trials.batch_day,
        work_rates.cause, work_rates.work_rate
),

by_user as (
    select
        spell,
        cause,
        sum(runs) as jobs,
        sum(failed_runs) as failures,
        sum(runs * work_rate) as expected,
        count(*) as tried,
        sum(work_rate) as due,
        sum(failed_runs / runs) as seen,
        least(1, 20 / tried) as weight,  -- no user counts for more than 20 batches
        row_number() over (partition by spell, cause order by round(weight * (seen - due), 6) desc, tried, person) > 1
            as is_tested
    from batches
    group by spell, cause, person
),

-- The user with the most excess failures is left out, so that one broken script cannot make a node look bad.
by_cause as (
    select
        spell,
        cause,
        sum(jobs)::bigint as jobs,
        sum(failures)::bigint as failures,
        sum(expected) as expected,
        count(*) filter (seen > 0) as users,
        count(*) filter (seen > due) as worse_off_users,
        sum(weight * tried) filter (is_tested) as trials,
        sum(weight * seen) filter (is_tested) / trials as seen_rate,
        sum(weight * due) filter (is_tested) / trials as due_rate
    from by_user
    group by spell, cause
)

-- By Hoeffding's bound, chance alone gives such a rate with a probability below exp(-evidence).
select
    *,
    if(seen_rate >= 1.5 * due_rate and worse_off_users >= 3, round(trials * divergence(seen_rate, due_rate), 6), 0)
        as evidence
from by_cause
