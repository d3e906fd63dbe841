-- One row is a sighting of one node, with the kind of incident that its rule or its drain reason gives.
-- Reads: node_sightings
-- Empty without: node_sightings
select
    node_sightings.* exclude (hosts, incident),
    unnest(expand_hosts(node_sightings.hosts)) as node,
    coalesce(
        node_sightings.incident,
        (
            select min(drain_reasons.name) from knowledge.drain_reasons
            where regexp_matches(node_sightings.reason, drain_reasons.pattern, 'i')
        ),
        if(node_sightings.reason is null, null, 'admin')
    ) as kind
from node_sightings
where node_sightings.hosts is not null
