-- "Kill task failed" has two quite different causes.
-- Given: subject_findings where cause = 'kill_task_failed'
create or replace temp table unkillable as
with drains as (
    select distinct job_key from subject_findings
    where cause = 'kill_task_failed'
),

versions as (
    select
        subjects.job_key,
        arg_max(log_lines.detail, log_lines.time) as version
    from subjects
    semi join drains using (job_key)
    inner join facts.log_lines on subjects.cluster_id = log_lines.cluster_id
    where log_lines.rule = 'node_started' and log_lines.time <= subjects.last_time is not false
    group by subjects.job_key
)

select
    subjects.job_key,
    subjects.cause,
    versions.version,
    coalesce(
        (
            select min(node_incidents.node) from node_incidents
            where node_incidents.job_key = subjects.job_key
        ), subjects.first_node
    ) as node,
    subjects.job_key in (
        select lines.job_key from subject_lines as lines
        where lines.rule = 'cgroup_vanished'
    )
    and coalesce(starts_with(versions.version, '21.08'), true) as is_race
from subjects
semi join drains using (job_key)
left join versions using (job_key);

insert into notes by name
select
    job_key,
    'why' as section,
    50 as position,
    concat(
        if(
            cause = 'kill_task_failed',
            '',
            format('Afterwards {} was drained for "Kill task failed". ', coalesce(node, 'its node'))
        ),
        if(
            is_race,
            format(
                'The job''s cgroup was already gone, so this looks like '
                || 'the clean-up race of Slurm 21.08{}, and not a stuck process.',
                coalesce(' (the node ran ' || version || ')', '')
            ),
            'A process that outlives SIGKILL is stuck in the kernel, '
            || 'nearly always in I/O on a network file system or in a GPU driver.'
        )
    ) as note
from unkillable;

insert into notes by name
select
    job_key,
    'do' as section,
    20 as position,
    if(
        is_race,
        'Administrators: upgrade Slurm; the race has fixes in 21.08.7 and 22.05.0. '
        || 'If the node has no process of the job left, resume it.',
        'Administrators: look for processes in state D, and reboot the node if they stay. '
        || 'If they clear by themselves, raise UnkillableStepTimeout; '
        || 'set UnkillableStepProgram to record what they wait for.'
    ) as note,
    if(
        is_race,
        'scontrol update state=resume nodename=' || shell_word(node),
        'ssh ' || shell_word(node) || ' ps -eo stat,pid,user,wchan:25,cmd | grep ''^D'''
    ) as command
from unkillable;
