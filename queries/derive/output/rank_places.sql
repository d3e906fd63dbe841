-- One row is a range of a run's ranks, of srun's tasks or of process ids, with the node that they were on.
-- Reads: rank_lines, runs
-- Empty without: rank_lines
with followed as (
    select
        *,
        -- torchrun's report gives a worker's host, rank and process id on three lines.
        lead(rank_no) over onward as next_rank,
        try_cast(lead(extra ->> 'local_rank') over onward as integer) as local_rank,
        lead(pid, 2) over onward as worker_pid,
        max(try_cast(extra ->> 'local_rank' as integer)) over whole as last_local_rank,
        try_cast(extra ->> 'ranks' as integer) = max(try_cast(extra ->> 'ranks' as integer)) over whole as is_of_world
    from rank_lines
    window
        onward as (partition by run, file_id, process order by position),
        whole as (partition by run)
),

listed_tasks as (
    select
        run,
        node,
        unnest(string_split(regexp_extract(message, ': tasks? ([0-9,-]+): ', 1), ',')) as tasks
    from rank_lines
    where means in ('task_exit', 'task_signal')
),

task_ranges as (
    select
        run,
        node,
        try_cast(split_part(tasks, '-', 1) as integer) as lowest,
        try_cast(split_part(tasks, '-', -1) as integer) as highest
    from listed_tasks
)

select
    run,
    node,
    'rank' as numbering,
    next_rank - local_rank as lowest,
    next_rank - local_rank + last_local_rank as highest
from followed
where node is not null and local_rank is not null
union by name
select
    run,
    node,
    'pid' as numbering,
    try_cast(worker_pid as integer) as lowest,
    lowest as highest
from followed
where node is not null and local_rank is not null
union by name
-- NCCL numbers the ranks of each smaller group anew.
select
    run,
    node,
    'rank' as numbering,
    rank_no as lowest,
    rank_no as highest
from followed
where node is not null and (is_of_world or process like '%[rank%')
union by name
select
    run,
    node,
    'task' as numbering,
    task_no as lowest,
    task_no as highest
from followed
where node is not null and task_no is not null
union by name
select
    *,
    'task' as numbering
from task_ranges
union by name
-- With more tasks than nodes, srun started the ranks itself, and not a launcher on each node.
select
    task_ranges.*,
    'rank' as numbering
from task_ranges
inner join runs using (run)
qualify max(task_ranges.highest) over (partition by runs.run) >= coalesce(runs.node_count, count_hosts(runs.nodes))
