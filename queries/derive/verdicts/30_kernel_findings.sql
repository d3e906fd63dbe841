-- Kernel lines that name no job are tied to one by a process id, or by node and time.
-- Given: facts.log_lines where source = 'kernel'
create or replace temp table kernel_lines as
select
    log_lines.*,
    rules.means,
    rules.cause,
    rules.standing,
    rules.confidence,
    rules.owner,
    rules.advice,
    fill(rules.summary, line_fields(log_lines)) as summary
from facts.log_lines
inner join knowledge.rules on log_lines.rule = rules.name
where log_lines.source = 'kernel' and log_lines.cluster_id = getvariable('cluster_id') and rules.cause is not null;

insert into proposals by name
with victims as (
    select * from kernel_lines as victim
    anti join kernel_lines as named
        on
            victim.file_id = named.file_id and victim.amount = named.amount
            and abs(victim.line_no - named.line_no) < 5 and named.job is not null
    where victim.means = 'oom_kill' and victim.job is null
),

-- The shell prints the process id of a child that was killed.
by_process as (
    select
        runs.run,
        victims.*,
        runs.outcome = 'failed' and victims.time is not null and runs.end_time is not null as is_sure
    from marks
    inner join victims on try_cast(marks.extra ->> 'pid' as bigint) = victims.amount
    inner join runs using (run)
    where
        marks.means = 'process_signal' and (marks.extra ->> 'signal_name') = 'Killed'
        and coalesce(victims.uid = runs.uid, true)
        and coalesce(
            victims.time between runs.start_time - interval 15 minutes and runs.end_time + interval 15 minutes
            -- The clocks of dmesg and of the scheduler can be zones apart.
            or (
                abs(seconds_between(victims.time, runs.end_time)) < 15 * 3600
                and list_contains(expand_hosts(runs.nodes), victims.node)
            ),
            list_contains(expand_hosts(runs.nodes), victims.node),
            true
        )
),

by_moment as (
    select
        runs.run,
        victims.*,
        false as is_sure
    from runs
    inner join
        victims
        on victims.time between runs.end_time - interval 2 minutes and runs.end_time + interval 10 seconds
    where
        runs.signal = 9
        and runs.outcome = 'failed'
        and victims.time >= runs.start_time - interval 2 seconds is not false
        and coalesce(victims.uid = runs.uid, true)
        and coalesce(
            list_contains(expand_hosts(runs.nodes), victims.node),
            if(victims.uid = runs.uid, 10, 3) > seconds_between(victims.time, runs.end_time),
            false
        )
        and not exists (
            select 1 from marks
            where
                marks.run = runs.run
                and marks.means = 'process_signal'
                and (marks.extra ->> 'pid') is not null
                and victims.node is null
        )
)

select
    run,
    cause,
    rule,
    standing,
    owner,
    source,
    file_id,
    line_no,
    time,
    message as text,
    summary,
    advice,
    if(is_sure, 'certain', 'likely') as confidence
from (
    select * from by_process
    union all
    select * from by_moment
);

-- A GPU's fault reaches the other ranks only when their collective times out, up to half an hour later.
insert into proposals by name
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
    gpu_lines.file_id,
    gpu_lines.line_no,
    gpu_lines.time,
    gpu_lines.message as text,
    gpu_lines.summary,
    gpu_lines.advice,
    if(
        runs.run in (select broken.run from broken) and runs.run not in (select unrelated.run from unrelated),
        gpu_lines.standing,
        'side'
    ) as standing,
    if(gpu_lines.node is null or runs.nodes is null, 'possible', gpu_lines.confidence) as confidence
from runs
inner join gpu_lines on gpu_lines.time between runs.end_time - interval 35 minutes and runs.end_time + interval 1 minute
where
    (runs.outcome = 'stopped' or runs.run in (select broken.run from broken))
    and gpu_lines.time >= runs.start_time is not false and runs.gpus is distinct from 0
    and coalesce(
        list_contains(expand_hosts(runs.nodes), gpu_lines.node), seconds_between(gpu_lines.time, runs.end_time) < 60
    );
