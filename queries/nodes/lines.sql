-- One row is a line that tells of a node's or a daemon's own trouble, for each node that it is about.
-- With a null $node it gives all of them, and `node` is null where the line is about the daemon that wrote it.
with telling as materialized (
    select
        log_lines.*,
        coalesce(log_lines.hosts, log_lines.node) as about,
        rules.topic,
        rules.summary,
        rules.advice,
        rules.incident is not null or rules.means in ('node_out', 'node_trouble') or log_lines.rule = 'script_output'
            as is_of_incident
    from facts.log_lines
    left join knowledge.rules on log_lines.rule = rules.name
    where
        is_of_incident
        or rules.topic in ('start', 'fault', 'mismatch', 'giving_up')
        or (log_lines.level in ('error', 'fatal') and log_lines.job is null and rules.topic is null)
)

select
    clusters.name as cluster,
    hosts.node,
    telling.source,
    telling.time,
    files.path,
    telling.line_no,
    coalesce(telling.level || ': ', '') || telling.message as text,
    telling.rule,
    telling.topic,
    telling.level is not null or telling.topic is not null as is_alarming,
    telling.is_of_incident is true as is_of_incident,
    (telling.level = 'fatal' or telling.topic = 'giving_up') is true as is_fatal,
    case
        when telling.topic is not null then fill(
            telling.summary, json_merge_patch(line_fields(telling), json_object('message', telling.message))
        )
    end as summary,
    case when telling.topic is not null then fill(telling.advice, line_fields(telling)) end as advice
from telling
left join hosts_in((select list(distinct lists.about) from telling as lists)) as hosts on telling.about = hosts.nodes
inner join facts.files on telling.file_id = files.file_id
inner join facts.clusters on telling.cluster_id = clusters.cluster_id
where $node::varchar is null or hosts.node = $node::varchar
order by telling.time, telling.file_id, telling.line_no
