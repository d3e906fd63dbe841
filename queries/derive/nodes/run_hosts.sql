-- One row is one node of a host list that some run had.
-- Reads: derived.runs
with host_lists as (
    select
        nodes,
        -- Scattered nodes, as in cn[03,17], make most of the different lists. They split five times as fast this way.
        regexp_full_match(nodes, '[^\[,]+\[[0-9,]+\]') as is_plain
    from (select distinct nodes from derived.runs)
)

select
    nodes,
    split_part(nodes, '[', 1) || unnest(string_split(split_part(nodes[:-2], '[', 2), ',')) as node
from host_lists
where is_plain
union all
select
    nodes,
    unnest(expand_hosts(nodes)) as node
from host_lists
where not is_plain
