-- One row is a node that a run, a log or a listing names, among the host list $names; all of them if that is null.
with named as (
    select
        cluster,
        nodes as hosts
    from attempts
    union
    select
        clusters.name,
        log_lines.hosts
    from (
        select distinct
            cluster_id,
            if(job is null, coalesce(hosts, node), node) as hosts
        from facts.log_lines
    ) as log_lines
    inner join facts.clusters on log_lines.cluster_id = clusters.cluster_id
    union
    select
        cluster,
        node
    from derived.node_incidents
)

select distinct
    named.cluster,
    hosts.node
from named
inner join hosts_in((select list(distinct lists.hosts) from named as lists)) as hosts on named.hosts = hosts.nodes
where $names::varchar is null or hosts.node in (select unnest(expand_hosts($names::varchar)))
order by hosts.node, named.cluster
