-- Adds the incoming lines that are not stored yet. A line whose node is unknown matches a stored one of any node.
insert into facts.log_lines by name
select incoming.*
from incoming
anti join nearby_lines as stored
    on
        incoming.message = stored.message
        and incoming.occurrence = stored.occurrence
        and incoming.cluster_id = stored.cluster_id
        and incoming.source = stored.source
        and incoming.stamp is not distinct from stored.stamp
        and if(incoming.stamp is null, incoming.time, null) is not distinct from stored.time
        and incoming.prefix_job is not distinct from stored.prefix_job
        and incoming.prefix_step is not distinct from stored.prefix_step
        and incoming.level is not distinct from stored.level
        and (incoming.node is null or incoming.node = stored.node)
