-- Removes stored lines whose node is unknown when the same lines arrive from a log whose node is known.
delete from facts.log_lines
where rowid in (
    select stored.row_id
    from nearby_lines as stored
    semi join incoming
        on
            (stored.cluster_id, stored.source, stored.message, stored.occurrence)
            = (incoming.cluster_id, incoming.source, incoming.message, incoming.occurrence)
            and stored.stamp is not distinct from incoming.stamp
            and stored.time is not distinct from if(incoming.stamp is null, incoming.time, null)
            and stored.prefix_job is not distinct from incoming.prefix_job
            and stored.prefix_step is not distinct from incoming.prefix_step
            and stored.level is not distinct from incoming.level
            and incoming.node is not null
    where stored.node is null
)
