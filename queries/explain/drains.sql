-- One row is a node incident that a subject set off.
-- Empty without: derived.node_incidents
select
    job_key,
    node,
    kind
from derived.node_incidents
semi join subjects using (job_key)
order by node
