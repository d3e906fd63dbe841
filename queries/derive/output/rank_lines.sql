-- One row is a line of a run with an error that names a node, a rank or a task.
-- Reads: run_output, error_blocks
-- Empty without: error_blocks
select
    run,
    file_id,
    position,
    process,
    means,
    message,
    extra,
    coalesce(if(means = 'rank_place', amount, null), rank_of(process, message)) as rank_no,
    task_of(process) as task_no,
    coalesce(extra ->> 'rank_host', if(means in ('task_exit', 'task_signal'), hosts, null), node_of(message)) as node,
    regexp_extract(message, '\(pid: ([0-9]+)\)', 1) as pid
from run_output
semi join error_blocks using (run)
where coalesce(rank_no, task_no) is not null or node is not null or pid <> ''
