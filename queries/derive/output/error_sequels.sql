-- One row is an error in the output of a completed run, with what the lines around it say of whether it was fatal.
-- Reads: error_blocks, output_roots, run_output
-- Empty without: error_blocks where outcome = 'completed'
with errors as (
    select
        *,
        -- A shell or a launcher reported a dead process just after it.
        bool_or(kind in ('signal', 'abort', 'wrapper')) over (
            partition by stream order by plain_before range between current row and 8 following
        ) as has_death_notice
    from error_blocks
    where
        outcome = 'completed' and not is_harmless and not is_after_stop and engines_after = 0
        and run not in (
            select output_roots.run from output_roots
            where output_roots.standing is not null
        )
),

-- srun's own lines have their findings in failed_step_findings.
candidates as (
    select * from errors
    where
        kind in ('error', 'complaint', 'signal', 'abort', 'wrapper', 'peer')
        and means not in ('task_exit', 'task_signal')
),

lines as (
    select
        run,
        file_id,
        position,
        plain_before,
        work_before,
        level,
        means,
        message,
        regexp_replace(message, '[0-9][0-9.e+-]*', '#', 'g') as shape,
        -- Such as "fold 3 score 0.6". If the same shape stands before and after an error, a loop went on.
        means is null and shape <> message and shape not like ' %' and regexp_matches(shape, '[a-z]{3}')
        and not regexp_matches(message, '[0-9]:[0-9]{2}:[0-9]{2}') as is_counting,
        lead(message) over onward as next_message,
        lag(level) over onward as level_before
    from run_output
    semi join candidates using (run)
    window onward as (partition by run, file_id, process order by position)
),

surroundings as (
    select
        candidates.stream,
        candidates.position,
        bool_or(lines.means in ('recovery', 'another_try') and lines.position > candidates.position) as is_retried,
        bool_or(
            (lines.position = candidates.position and lines.level not in ('FATAL', 'CRITICAL', 'F'))
            or (lines.position = candidates.position - 1 and lines.level = 'ERROR')
        ) as is_logged,
        -- Python's traceback starts at the top of the program only if nothing caught the exception on its way there.
        bool_or(
            regexp_matches(lines.next_message, ', in (<module>|_run_module_as_main)$|^ +File "<string>"')
            and lines.level is null and lines.level_before is distinct from 'ERROR'
        ) filter (
            where candidates.has_traceback and lines.means = 'traceback' and lines.next_message like '%File "%'
            and lines.plain_before between candidates.plain_before - 2 and candidates.last_plain + 2
        ) as is_uncaught,
        list_has_any(
            list(lines.shape) filter (where lines.position < candidates.position and lines.is_counting),
            list(lines.shape) filter (where lines.position > candidates.position and lines.is_counting)
        ) as is_in_loop
    from lines
    inner join candidates
        on
            lines.run = candidates.run and lines.file_id = candidates.file_id
            and lines.plain_before between candidates.plain_before - 4 and candidates.last_plain + 4
    group by all
),

files as (
    select
        run,
        file_id,
        max(plain_before) > 20 or max(work_before) > 0 as has_work,
        max(position) filter (where means = 'normal_ending') as ending_position,
        bool_or(is_retry(means, message)) as has_retry
    from lines
    group by all
),

-- Files have no order among them, so whatever stands in another may have come later.
elsewhere as (
    select
        candidates.stream,
        candidates.position,
        bool_or(files.has_work and files.file_id <> candidates.file_id) as has_other_work,
        bool_or(files.has_retry and files.file_id <> candidates.file_id) as has_other_retry,
        bool_or(files.ending_position > if(files.file_id = candidates.file_id, candidates.position, 0))
            as has_later_ending
    from candidates
    inner join files using (run)
    group by all
)

select
    candidates.run,
    candidates.stream,
    candidates.position,
    candidates.has_death_notice and candidates.kind <> 'wrapper' as has_death_notice,
    candidates.plain_after as lines_after,
    surroundings.is_uncaught,
    (surroundings.is_retried or elsewhere.has_other_retry) is true as is_retried,
    surroundings.is_logged is true as is_logged,
    surroundings.is_in_loop is true as is_in_loop,
    elsewhere.has_other_work,
    elsewhere.has_later_ending is true as has_later_ending
from candidates
inner join surroundings using (stream, position)
inner join elsewhere using (stream, position)
