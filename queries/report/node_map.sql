-- One row is one node in one step of the time axis, for the sixteen nodes that most deserve a look.
with happenings as (
    select
        cluster,
        node,
        ended as happened,
        1 as runs,
        is_failure::integer as failures,
        0 as incidents
    from node_runs
    where is_selected
    union all
    select
        cluster,
        node,
        start_time as happened,
        0 as runs,
        0 as failures,
        1 as incidents
    from incidents_asked
),

cells as (
    select
        happenings.cluster,
        happenings.node,
        time_bucket(time_axis.step, happenings.happened) as start_time,
        sum(happenings.runs)::bigint as runs,
        sum(happenings.failures)::bigint as failures,
        sum(happenings.incidents)::bigint as incidents
    from happenings
    cross join time_axis
    cross join timeframe
    where happenings.happened >= timeframe.bulk_start and happenings.happened < timeframe.bulk_end
    group by all
),

totals as (
    select
        cluster,
        node,
        sum(failures) as failures,
        sum(incidents) as incidents,
        count(*) over () as of_nodes
    from cells
    group by cluster, node
),

-- Suspect nodes come first, then the eight with the most incidents, then those with the most failures.
chosen as (
    select
        totals.*,
        suspect_nodes.node is not null as is_suspect
    from totals
    left join suspect_nodes
        on totals.node = suspect_nodes.node and totals.cluster is not distinct from suspect_nodes.cluster
    where totals.failures + totals.incidents > 0
    order by
        is_suspect desc,
        totals.incidents > 0
        and row_number() over (order by totals.incidents desc, totals.failures desc, totals.node asc) <= 8 desc,
        totals.failures desc,
        totals.node asc
    limit 16
)

select
    cells.*,
    chosen.is_suspect,
    chosen.of_nodes
from cells
inner join chosen on cells.node = chosen.node and cells.cluster is not distinct from chosen.cluster
order by chosen.is_suspect desc, chosen.failures desc, cells.cluster asc, cells.node asc, cells.start_time asc
