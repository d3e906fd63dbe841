-- How the sources' numbers are one fact.
insert into notes by name
with statements as (
    select distinct on (statuses.job_key, statuses.source)
        statuses.job_key,
        statuses.source,
        statuses.raw,
        statuses.exit_code,
        statuses.signal,
        sources.trust,
        try_cast(split_part(statuses.raw, ':', 1) as integer) as written_code,
        try_cast(regexp_extract(statuses.raw, '(?::|WTERMSIG )([0-9]+)$', 1) as integer) as written_signal
    from subject_statuses as statuses
    inner join knowledge.sources on statuses.source = sources.name
    where coalesce(statuses.step, 'batch') = 'batch' and statuses.source != 'job_output'
    order by statuses.job_key, statuses.source, statuses.step nulls first, statuses.line_no
),

readings as (
    select
        statements.job_key,
        statements.trust,
        signals.number,
        statements.source || '''s ' || case
            when
                statements.source = 'slurmd' and try_cast(statements.raw as bigint) = statements.exit_code * 256
                and statements.exit_code >= 128
                then format('status {} = {} × 256', statements.raw, statements.exit_code)
            when
                not signals.is_real
                and statements.trust = min(statements.trust) over (partition by statements.job_key, signals.number)
                then format('{} is no real signal, but Slurm''s mark for {}', statements.raw, signals.description)
            when statements.written_code + 128 = statements.exit_code
                then format('{} is {} with 128 taken off', statements.raw, statements.exit_code)
            when
                statements.exit_code - 128 = statements.signal
                and statements.trust = min(statements.trust) over (partition by statements.job_key)
                then
                    format(
                        '{} = 128 + {}, the shell''s way to report {}', statements.raw, statements.signal, signals.name
                    )
            when statements.exit_code is null and signals.is_real then format('{} is {}', statements.raw, signals.name)
        end as reading
    from statements
    left join knowledge.signals on coalesce(statements.signal, statements.written_signal) = signals.number
)

select
    readings.job_key,
    'why' as section,
    10 as position,
    if(count(*) > 1 and count(distinct readings.number) = 1, 'These are one fact: ', '')
    || string_agg(readings.reading, '; ' order by readings.trust)
    || '.' as note
from readings
inner join subjects using (job_key)
where
    readings.reading is not null and subjects.has_failed
    and subjects.cause not in ('timeout', 'cancelled', 'preempted', 'node_failure')
group by readings.job_key, subjects.cause;

insert into notes by name
select
    subjects.job_key,
    'why' as section,
    11 as position,
    format(
        'Up to Slurm 25.05, sacct prints {0} for both exit code {1} and {2}. '
        || 'slurmctld.log or the job''s output would tell which.',
        min(statuses.raw), subjects.exit_code % 128, subjects.exit_code % 128 + 128
    ) as note
from subjects
inner join subject_statuses as statuses using (job_key)
where subjects.rule = 'exit_status' and subjects.exit_code % 128 in (4, 6, 7, 8, 9, 11, 15, 126, 127)
group by subjects.job_key, subjects.exit_code
having bool_and(statuses.source = 'sacct' and statuses.raw = subjects.exit_code % 128 || ':0');

insert into notes by name
select
    subjects.job_key,
    'why' as section,
    12 as position,
    format('{}: {}', signals.name, signals.meaning) as note
from subjects
inner join knowledge.signals on subjects.signal = signals.number
where subjects.cause in ('crash', 'signal');

-- Who did not send the signal, and who may have.
insert into notes by name
select
    job_key,
    'why' as section,
    20 as position,
    case
        when
            job_key in (
                select lines.job_key from subject_lines as lines
                where lines.source = 'slurmctld' and lines.means like '%status'
            )
            then 'Slurm did not end it: slurmctld.log shows no time limit, memory limit or kill request.'
        else 'Slurm did not end it at a limit or by a plain scancel: its state would then not be FAILED.'
    end as note
from subjects
where cause in ('sigkill', 'signal') and state = 'FAILED';

insert into notes by name
select
    job_key,
    'why' as section,
    21 as position,
    'The usual sender is the kernel''s OOM killer, which these files cannot prove; '
    || 'a person or a script can send SIGKILL too.'
        as note
from subjects
where cause = 'sigkill';

insert into notes by name
select
    job_key,
    'do' as section,
    10 as position,
    format(
        'To settle it, search the kernel log on {} {} (dmesg -T has it too). If the OOM killer is there, raise --mem.',
        coalesce(nodes, 'its node'), coalesce('at ' || strftime(end_time, '%H:%M'), 'around its end')
    ) as note,
    concat(
        'journalctl _TRANSPORT=kernel',
        strftime(end_time - interval 1 minute, ' -S ''%Y-%m-%d %H:%M'''),
        strftime(end_time + interval 2 minutes, ' -U ''%Y-%m-%d %H:%M'''),
        ' | grep -iE ''oom|killed'''
    ) as command
from subjects
where cause = 'sigkill' and has_slurm_commands;
