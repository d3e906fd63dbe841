-- One row is a subject that the cluster failed, with the latest incident that was open on one of its nodes as it ended.
-- Empty without: derived.node_incidents
select
    subjects.job_key,
    incidents.node,
    incidents.kind,
    incidents.reason,
    incidents.start_time,
    incidents.end_time,
    drain_reasons.advice
from subjects
inner join derived.node_incidents as incidents
    on
        subjects.cluster is not distinct from incidents.cluster
        and incidents.start_time between subjects.end_time - interval 1 hour and subjects.end_time + interval 10 seconds
        and incidents.end_time >= subjects.end_time is not false
left join knowledge.drain_reasons on incidents.kind = drain_reasons.name
where subjects.owner = 'cluster' and list_contains(expand_hosts(subjects.nodes), incidents.node)
qualify row_number() over (partition by subjects.job_key order by incidents.start_time desc, incidents.node asc) = 1
