-- One row is a cluster, with its state as of its newest data. It reads the named question node-incidents.
-- A time after $now comes from a wrong clock, or is an expected start, and is not data.
with times as (
    select
        cluster_id,
        time
    from facts.log_lines
    union all
    select
        cluster_id,
        unnest([submit_time, start_time, end_time])
    from facts.job_records
),

newest as (
    select
        cluster_id,
        max(time) as time
    from times
    where time <= $now::timestamp
    group by cluster_id
),

nodes_out as (
    select
        cluster,
        node,
        start_time
    from incidents_asked
    where still_out
)

select
    clusters.name as cluster,
    newest.time as newest_time,
    (
        select count(distinct nodes_out.node) from nodes_out
        where nodes_out.cluster is not distinct from clusters.name
    ) as nodes_out,
    (
        select count(distinct suspects.node) from derived.suspect_nodes as suspects
        where suspects.cluster is not distinct from clusters.name and suspects.end_time > newest.time - interval 7 days
    ) as nodes_suspect,
    (
        select count(*) from outages
        where
            outages.cluster is not distinct from clusters.name
            and (
                outages.end_time > newest.time - interval 1 hour
                -- One node that is never mended does not keep an outage open.
                or outages.nodes_out < 2 * (
                    select count(distinct nodes_out.node) from nodes_out
                    where
                        nodes_out.cluster is not distinct from outages.cluster
                        and nodes_out.start_time between outages.start_time and outages.end_time
                ) and outages.nodes_out > 0
            )
    ) as outages_open
from facts.clusters
left join newest using (cluster_id)
