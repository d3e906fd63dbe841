-- A single row: how many nodes are still out, and how many of those the configuration marks as known.
select
    count(distinct hash(cluster, node)) as node_count,
    count(distinct hash(cluster, node)) filter (known_until is not null) as known_count
from incidents_asked
where still_out
