-- Memory, in the job's own numbers.
insert into notes by name
select
    job_key,
    'why' as section,
    30 as position,
    case
        when max_rss_bytes > 0 and memory_bytes > 0
            then format(
                'Its largest task peaked at {} of the {} that it had on each node{}.',
                format_memory(max_rss_bytes), format_memory(memory_bytes),
                if(max_rss_bytes < 0.9 * memory_bytes, '; the peak is sampled, and misses spikes and other tasks', '')
            )
        when memory_bytes > 0 then format('It had {} of memory on each node.', format_memory(memory_bytes))
        when max_rss_bytes > 0 then format('Its largest task peaked at {}.', format_memory(max_rss_bytes))
    end as note
from subjects
where cause in ('oom', 'sigkill');

insert into notes by name
select
    job_key,
    'do' as section,
    10 as position,
    format(
        'Ask for more memory, such as --mem={}: it was stopped at {}, so its full need is unknown. Or use less.',
        format_memory(ceil(1.5 * greatest(memory_bytes, max_rss_bytes))),
        format_memory(greatest(memory_bytes, max_rss_bytes))
    ) as note
from subjects
where
    cause = 'oom' and owner = 'user' and has_slurm_commands and greatest(memory_bytes, max_rss_bytes) > 0
    and not has_own_advice;

insert into notes by name
select
    job_key,
    'why' as section,
    31 as position,
    'The job went on after the kill, until it was stopped as ' || state || '. More time will not help.' as note
from subjects
where cause in ('oom', 'gpu_oom') and state = 'TIMEOUT';
