-- One row is a job that the cluster failed, with the trouble that its node was in.
create or replace temp table node_troubles as
select
    subjects.job_key,
    incidents.node,
    incidents.kind,
    incidents.reason,
    incidents.start_time,
    incidents.end_time
from subjects
inner join node_incidents as incidents
    on
        subjects.cluster is not distinct from incidents.cluster
        and incidents.start_time between subjects.end_time - interval 1 hour and subjects.end_time + interval 10 seconds
        and incidents.end_time >= subjects.end_time is not false
where
    subjects.owner = 'cluster'
    and subjects.cause != 'kill_task_failed'
    and list_contains(expand_hosts(subjects.nodes), incidents.node)
qualify row_number() over (partition by subjects.job_key order by incidents.start_time desc, incidents.node asc) = 1;

insert into notes by name
select
    job_key,
    'why' as section,
    51 as position,
    format(
        'Node {} was in trouble from {}: {}{}',
        node, strftime(start_time, '%Y-%m-%d %H:%M'), rtrim(reason, '.'),
        coalesce(
            '. It was back at ' || strftime(end_time, '%Y-%m-%d %H:%M') || '.', '. The input does not show it back.'
        )
    ) as note
from node_troubles;

insert into notes by name
select
    node_troubles.job_key,
    'do' as section,
    80 as position,
    format('For the administrators of {}: {}', node_troubles.node, drain_reasons.advice) as note
from node_troubles
inner join knowledge.drain_reasons on node_troubles.kind = drain_reasons.name;

insert into notes by name
select
    subjects.job_key,
    'also' as section,
    10 as position,
    format(
        'The site''s epilog failed after it, and {} was drained. The job''s own result stands.', min(incidents.node)
    ) as note
from subjects
inner join node_incidents as incidents using (job_key)
where incidents.kind = 'epilog_failure'
group by subjects.job_key;
