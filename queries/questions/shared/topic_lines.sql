-- One row is a daemon's line, of any time, that is fatal or whose rule has a topic.
-- These lines belong to no job, so --user, --account, --partition and --cause leave none.
select
    log_lines.* exclude (cluster_id, level),
    clusters.name as cluster,
    rules.topic,
    rules.summary,
    rules.advice,
    coalesce(log_lines.level = 'fatal', false) as is_fatal
from facts.log_lines
inner join facts.clusters on log_lines.cluster_id = clusters.cluster_id
left join knowledge.rules on log_lines.rule = rules.name
cross join filters
where
    (rules.topic != 'refusal' or log_lines.level = 'fatal')
    and coalesce(filters.user_name, filters.account, filters.partition, filters.of_cause) is null
    and (filters.cluster is null or clusters.name = filters.cluster)
