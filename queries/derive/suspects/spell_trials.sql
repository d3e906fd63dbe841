-- One row is a run on a node in a raised spell. A failure that is known to be another node's is left out.
-- Reads: raised_spells, node_trials, run_hosts
-- Empty without: raised_spells
with spell_hosts as (
    select
        run_hosts.nodes,
        raised_spells.*
    from run_hosts
    inner join raised_spells on run_hosts.node = raised_spells.node
)

select
    spell_hosts.spell,
    node_trials.* exclude (cluster, nodes, failed_node, job_name),
    work_of(node_trials.person, node_trials.job_name, node_trials.is_multi_node) as work
from node_trials
inner join spell_hosts
    on node_trials.nodes = spell_hosts.nodes and node_trials.cluster is not distinct from spell_hosts.cluster
where
    node_trials.week between spell_hosts.first_week and spell_hosts.last_week
    and (not node_trials.is_failure or coalesce(node_trials.failed_node = spell_hosts.node, true))
