-- One row is one node of a host list that some run had.
-- Reads: derived.runs
select
    nodes,
    node
from hosts_in((select list(distinct runs.nodes) from derived.runs))
