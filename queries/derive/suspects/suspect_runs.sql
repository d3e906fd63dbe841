-- One row is a run that was lost to a suspect node: the node has too many failures of its cause, and at least one in
-- three of such failures of its work there are the node's doing.
-- Reads: suspect_spells, spell_scores, spell_trials, work_rates, blameable_runs
-- Empty without: suspect_spells
select
    blameable_runs.*,
    suspect_spells.node as suspect_node,
    spell_scores.seen_rate - spell_scores.due_rate as added_rate,
    added_rate / (added_rate + work_rates.work_rate) as nodes_share
from blameable_runs
inner join spell_trials
    on blameable_runs.job_key = spell_trials.job_key and blameable_runs.attempt = spell_trials.attempt
inner join suspect_spells on spell_trials.spell = suspect_spells.spell
inner join spell_scores on spell_trials.spell = spell_scores.spell and spell_trials.cause = spell_scores.cause
inner join work_rates
    on
        spell_trials.spell = work_rates.spell and spell_trials.work = work_rates.work
        and spell_trials.cause = work_rates.cause
where spell_scores.evidence >= 2 and nodes_share >= 1 / 3
qualify row_number() over (
    partition by blameable_runs.job_key, blameable_runs.attempt
    order by suspect_spells.evidence desc, suspect_spells.node asc
) = 1
