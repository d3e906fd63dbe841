-- One row is a sign that a job that ran out of time, or still runs, had stopped working.
create or replace temp table hangs as
with slow as (
    select
        *,
        start_time + to_seconds(elapsed_seconds) as last_seen
    from subjects
    where cause in ('timeout', 'running') and elapsed_seconds >= 600
),

-- Slurm's own last words touch a file too, so only a file's date before the end can tell.
last_writes as (
    select
        subject_files.job_key,
        max(coalesce(stamped.time, subject_files.modified_time)) as time
    from subject_files
    left join (
        select
            file_id,
            max(try_cast(stamp as timestamp)) as time
        from facts.output_lines
        where
            file_id in (select subject_files.file_id from subject_files)
            and not starts_with(coalesce(rule, ''), 'slurm_')
        group by file_id
        having max(plain_before) = max(plain_before) filter (where try_cast(stamp as timestamp) is not null)
    ) as stamped using (file_id)
    where
        subject_files.lines > 0 and subject_files.file_id not in (
            select output_lines.file_id from facts.output_lines
            where output_lines.file_id in (select subject_files.file_id from subject_files)
            group by output_lines.file_id
            having max(output_lines.plain_before) = 0
        )
    group by subject_files.job_key
)

select
    job_key,
    format('it used {} of CPU time in {}', format_duration(cpu_seconds), format_duration(elapsed_seconds)) as means
from slow
-- A running job's CPU time is not booked yet, and a lost step's never is.
where cause = 'timeout' and cpu_seconds > 0 and cpu_seconds < 0.05 * elapsed_seconds and coalesce(node_count, 1) = 1
union all
select
    slow.job_key,
    format('its output had been silent for {}', format_duration(seconds_between(last_writes.time, slow.last_seen)))
from slow
inner join last_writes using (job_key)
where
    last_writes.time >= slow.start_time
    and seconds_between(last_writes.time, slow.last_seen) >= greatest(1800, slow.elapsed_seconds / 2)
union all
select
    subject_files.job_key,
    'its last srun was still waiting for another step to free the resources'
from subject_files
semi join subjects on subject_files.job_key = subjects.job_key and subjects.cause in ('timeout', 'running')
inner join facts.output_lines using (file_id)
group by subject_files.job_key, subject_files.file_id
having
    max(output_lines.plain_before)
    = max(output_lines.plain_before) filter (where output_lines.rule = 'slurm_step_waiting');

insert into notes by name
select
    job_key,
    'why' as section,
    41 as position,
    'It looks like a hang: ' || string_agg(means, ', and ' order by means) || '.' as note
from hangs
group by job_key;

insert into notes by name
select distinct
    job_key,
    'do' as section,
    10 as position,
    'More time will not help a hang. Find what it waits for (a lock, a dead rank, a file system) '
    || 'with py-spy or gdb on the node.'
        as note
from hangs;

insert into notes by name
select
    job_key,
    'why' as section,
    40 as position,
    format(
        'It {} for {} of its {} limit.',
        if(has_failed, 'ran', 'had run'),
        format_duration(elapsed_seconds),
        format_duration(limit_seconds)
    ) as note
from subjects
where cause in ('timeout', 'running') and elapsed_seconds is not null and limit_seconds is not null;

insert into notes by name
select
    job_key,
    'do' as section,
    10 as position,
    format(
        'Ask for more time, such as --time={}, or save checkpoints and go on in another job.',
        format_duration(ceil(1.5 * coalesce(limit_seconds, elapsed_seconds) / 60) * 60)
    ) as note
from subjects
anti join hangs using (job_key)
where
    cause = 'timeout' and owner = 'user' and has_slurm_commands and coalesce(limit_seconds, elapsed_seconds) > 0
    and not has_own_advice;

insert into notes by name
select
    job_key,
    'why' as section,
    42 as position,
    format('That is far short of its limit, so a step''s, the partition''s or a QOS''s limit struck first.') as note
from subjects
where cause = 'timeout' and state = 'TIMEOUT' and elapsed_seconds < 0.8 * limit_seconds;
