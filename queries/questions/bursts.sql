-- Outages: many users' jobs failed, or many nodes went out, together, as when a file system or the network goes away.
-- One row is one row of the table `outages` that overlaps the period. Its counts are the whole cluster's.
-- With other filters than time and cluster, only the outages that hit those jobs or nodes are shown.
select
    outages.start_time,
    outages.end_time,
    outages.jobs,
    outages.users,
    outages.nodes,
    outages.cause,
    outages.cpu_hours,
    outages.gpu_hours,
    outages.cluster,
    outages.nodes_out,
    outages.incident_kind,
    outages.back_time,
    outages.outage_key
from outages
cross join filters
cross join timeframe
where
    (filters.cluster is null or outages.cluster = filters.cluster)
    and outages.start_time < timeframe.end_time and outages.end_time >= timeframe.start_time
    and (
        (
            coalesce(filters.user_name, filters.account, filters.partition, filters.of_cause) is null
            and (
                filters.on_nodes is null or exists (
                    select 1 from node_incidents
                    where
                        list_contains(filters.on_nodes, node_incidents.node)
                        and node_incidents.cluster is not distinct from outages.cluster
                        and node_incidents.start_time between outages.start_time and outages.end_time
                )
            )
        )
        or outages.outage_key in (
            select scoped_runs.outage_key from scoped_runs
            where scoped_runs.is_selected and scoped_runs.outage_key is not null
        )
    )
order by outages.users desc, outages.nodes desc, outages.start_time asc, outages.cluster asc
