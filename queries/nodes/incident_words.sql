-- One row is an incident of $node, with where it is first shown, what its reason means, and what to check.
select
    incidents.cluster,
    incidents.kind,
    incidents.start_time,
    incidents.path,
    incidents.line_no,
    coalesce(drain_advice.meaning, drain_reasons.meaning) as meaning,
    coalesce(drain_advice.advice, drain_reasons.advice) as advice
from node_incidents as incidents
left join knowledge.drain_reasons on incidents.kind = drain_reasons.name
left join knowledge.drain_advice on regexp_matches(incidents.reason, drain_advice.pattern, 'i')
where incidents.node = $node
order by drain_advice.name
