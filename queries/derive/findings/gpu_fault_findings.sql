-- One row is a GPU error in a kernel log, and a run that was on its node and ended badly soon after.
-- Reads: kernel_lines, runs, output_findings
-- Empty without: kernel_lines
with gpu_lines as (
    select * from kernel_lines
    where means = 'node_trouble' and time is not null
    qualify row_number() over (partition by node, rule, date_trunc('minute', time) order by time, line_no) = 1
),

-- An error that no GPU can cause shows that the job only shared the node.
unrelated as (
    select run from output_findings
    where
        standing in ('fatal', 'doomed')
        and cause in ('file_error', 'disk_full', 'bad_command', 'container', 'oom', 'gpu_oom')
),

-- A job whose engine or rank died has failed, however the scheduler saw it end.
broken as (
    select run from runs
    where outcome = 'failed'
    union
    select run from output_findings
    where standing = 'doomed'
)

select
    runs.run,
    gpu_lines.cause,
    gpu_lines.rule,
    gpu_lines.source,
    gpu_lines.node,
    gpu_lines.file_id,
    gpu_lines.line_no,
    gpu_lines.time,
    gpu_lines.message as text,
    gpu_lines.summary,
    gpu_lines.fields,
    gpu_lines.advice,
    if(
        runs.run in (select broken.run from broken) and runs.run not in (select unrelated.run from unrelated),
        gpu_lines.standing,
        'side'
    ) as standing,
    if(gpu_lines.node is null or runs.nodes is null, 'possible', gpu_lines.confidence) as confidence
from runs
-- A GPU's fault reaches the other ranks only when their collective times out, up to half an hour later.
inner join gpu_lines on gpu_lines.time between runs.end_time - interval 35 minutes and runs.end_time + interval 1 minute
where
    (runs.outcome = 'stopped' or runs.run in (select broken.run from broken))
    and gpu_lines.time >= runs.start_time is not false and runs.gpus is distinct from 0
    and coalesce(
        list_contains(expand_hosts(runs.nodes), gpu_lines.node), gpu_lines.time > runs.end_time - interval 1 minute
    )
