-- Error messages in the scheduler's logs that were never seen before, grouped by shape.
-- One row is one shape: a message with its numbers, names and paths masked. With --since, those first seen in the
-- period, the commonest first. Without, all of them, the newest first. With --node, those that the nodes logged or
-- that name them. These lines belong to no job, so --user, --account, --partition and --cause give no rows.
with errors as (
    select
        log_lines.source,
        log_lines.node,
        log_lines.time,
        log_lines.message,
        regexp_replace(log_lines.message, '''[^'']*''|"[^"]*"|\B/[^\s:,)]+|\B\([^() ]+\)', '*', 'g') as unquoted,
        regexp_replace(unquoted, '(?i)\b(user|account|name)([ =])[^\s,)]+', '\1\2*', 'g') as unnamed,
        regexp_replace(unnamed, '\b(?:[A-Za-z-]*[0-9][\w.-]*|\w+\[[0-9,-]+\])', '#', 'g') as unnumbered,
        regexp_replace(unnumbered, '#(?:[,:(]#\)?)+', '#', 'g') as shape
    from log_lines
    cross join filters
    cross join timeframe
    where
        log_lines.level in ('error', 'fatal')
        and log_lines.time < timeframe.end_time
        and coalesce(filters.user_name, filters.account, filters.partition, filters.of_cause) is null
        and (
            filters.on_nodes is null
            or list_contains(filters.on_nodes, log_lines.node)
            or list_has_any(filters.on_nodes, regexp_extract_all(log_lines.message, '[\w-]+'))
        )
        and (filters.cluster is null or log_lines.cluster = filters.cluster)
)

select
    source,
    shape,
    count(*) as lines,
    count(distinct node) as nodes,
    min(time) as start_time,
    max(time) as end_time,
    arg_min(message, (time, message)) as example
from errors
group by source, shape
having min(time) >= (select timeframe.start_time from timeframe)
order by if((select timeframe.has_start from timeframe), null, min(time)) desc, lines desc, source asc, shape asc
