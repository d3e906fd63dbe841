-- One row is a kept line of a job's output. The next line with a time stamp tells its run, or else its file's `place`.
-- Reads: facts.output_lines, job_sections
-- Empty without: job_sections
with lines as not materialized (
    select
        output_lines.*,
        rules.means,
        job_sections.unit,
        job_sections.place as file_place,
        job_sections.job_time,
        concat(job_sections.job, job_sections.task) as bound_id,
        output_lines.job not in (job_sections.job, job_sections.unit)
        or (output_lines.job = job_sections.job and output_lines.task != job_sections.task) is true as names_other_job,
        written_time(output_lines.extra ->> 'at') as time
    from facts.output_lines
    inner join job_sections
        on
            output_lines.file_id = job_sections.file_id
            and output_lines.part = job_sections.part
            and output_lines.position between job_sections.first_position and job_sections.last_position
    -- A lone number is an exit code in .exitcode or rc, and a result in any other file.
    left join knowledge.rules
        on output_lines.rule = rules.name and (rules.name != 'exit_file' or job_sections.name_rule = 'run_folder_name')
    -- What a scheduler or a workflow manager says of another job is evidence for neither.
    where (names_other_job and (rules.scheduler is not null or rules.means in ('job_state', 'script_exit'))) is not true
),

sections as (
    select
        unit,
        file_id,
        part,
        max(plain_before) as plain_lines
    from lines
    group by all
),

stamped as (
    select
        unit,
        file_id,
        part,
        position,
        lag(position, 1, -1) over (partition by unit, file_id, part order by position) as position_before,
        min(time) over (partition by unit, file_id, part order by position desc) as next_time
    from lines
    where time is not null
)

select
    lines.* exclude (file_place),
    stamped.next_time,
    sections.plain_lines - lines.plain_before as plain_after,
    if(stamped.next_time is null, lines.file_place, null) as place
from lines
inner join sections using (unit, file_id, part)
left join stamped
    on
        lines.unit = stamped.unit and lines.file_id = stamped.file_id and lines.part = stamped.part
        and lines.position > stamped.position_before and lines.position <= stamped.position
