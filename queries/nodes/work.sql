-- A single row: the runs on $node of $cluster, and when the stored history ends.
with runs as (
    select
        attempts.start_time,
        is_failure(attempts.cause, attempts.owner) as is_failure
    from attempts
    inner join hosts_in((select list(distinct lists.nodes) from attempts as lists)) as hosts
        on attempts.nodes = hosts.nodes
    where hosts.node = $node and attempts.cluster is not distinct from $cluster
)

select
    count(*) as runs,
    count(*) filter (is_failure) as failed_runs,
    max(start_time) as last_start,
    greatest(
        (select max(log_lines.time) from facts.log_lines), (select max(jobs.last_time) from derived.jobs)
    ) as history_end
from runs
