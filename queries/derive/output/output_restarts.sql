-- One row is where a file's first ordinary line appears for the last time: there, a later run was appended to it.
-- Ranks repeat that line too, so it does not count where a launcher or a peer reports a failure after it.
-- Reads: run_output, output_errors
-- Empty without: output_errors
with lines as (
    select
        run,
        file_id,
        position,
        plain_before,
        -- Dates and job ids differ from run to run.
        regexp_replace(message, '[0-9]{2,}', '', 'g') as words
    from run_output
    semi join output_errors using (run, file_id)
    where rule is null and aside is null and process is null
),

openings as (
    select
        run,
        file_id,
        min(position) as position,
        arg_min(words, position) as words
    from lines
    -- A line that follows an error may be a part of it, and come again with it.
    anti join output_errors as earlier
        on lines.run = earlier.run and lines.file_id = earlier.file_id and lines.position > earlier.position
    where plain_before = 1
    group by run, file_id
),

repeats as (
    select
        lines.run,
        lines.file_id,
        max(lines.position) as position
    from lines
    inner join openings using (run, file_id, words)
    where lines.position > openings.position and length(lines.words) >= 8
    group by lines.run, lines.file_id
)

select repeats.* from repeats
anti join output_errors as later
    on
        repeats.run = later.run and repeats.file_id = later.file_id and repeats.position < later.position
        and later.kind in ('peer', 'wrapper', 'signal', 'soft_signal', 'abort')
