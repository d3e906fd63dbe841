-- One row is a part of a file that holds job output or results: a whole file, or one command of a transcript.
create or replace temp table output_parts as
with parts as (
    select
        output_lines.file_id,
        output_lines.part,
        any_value(output_lines.part_job_id) as part_job_id,
        any_value(output_lines.part_attempt) as part_attempt,
        bool_or(
            rules.cause is not null
            or rules.means in ('task_exit', 'task_signal', 'process_signal', 'tool_event', 'engine_starting')
        ) as has_failure,
        bool_or(rules.cause = 'submit_rejected') as has_refusal
    from facts.output_lines
    left join knowledge.rules on output_lines.rule = rules.name
    group by all
)

select
    files.cluster_id,
    files.file_id,
    files.path,
    files.kind,
    files.lines,
    files.modified_time,
    files.name_rule,
    coalesce(parts.part, 0) as part,
    -- The name of a file that a transcript shows counts as that file's own would.
    coalesce(parts.part_attempt is null and job_number(parts.part_job_id) >= 0, false) as is_shown_file,
    if(is_shown_file, job_number(parts.part_job_id), files.name_job) as name_job,
    if(is_shown_file, job_task(parts.part_job_id, job_number(parts.part_job_id)), files.name_task) as name_task,
    parts.part_job_id,
    parts.part_attempt,
    coalesce(parts.has_failure, false) as has_failure,
    coalesce(parts.has_refusal, false) as has_refusal,
    parse_dirpath(files.path) as folder,
    parse_filename(files.path) as name
from facts.files
left join parts using (file_id)
where files.kind in ('job_output', 'results') or parts.part is not null;

-- One row is a stretch of such a part whose own text names its job.
-- Slurm writes at a job's end, so lines go to the next job named, unless that line announces a new job.
create or replace temp table named_stretches as
with naming_lines as (
    select
        output_lines.file_id,
        output_lines.part,
        output_lines.position,
        output_lines.job,
        output_lines.task,
        output_lines.rule,
        coalesce(rules.means in ('submit', 'step_launch', 'job_named'), false) as announces,
        coalesce(rules.means in ('submit', 'job_named', 'job_state'), false) as is_hearsay
    from facts.output_lines
    inner join output_parts using (file_id, part)
    left join knowledge.rules on output_lines.rule = rules.name
    -- A job's own output may tell of jobs that it submits.
    where
        output_lines.job is not null
        and (output_parts.part_job_id is null or output_parts.is_shown_file)
        and not (is_hearsay and output_parts.name_job is not null)
),

changes as (
    select
        *,
        coalesce(if(announces, position, lag(position) over in_order + 1), 0) as first_position,
        lag(job) over in_order is null as is_first,
        bool_or(not is_hearsay) over (partition by file_id, part, job) as shows_a_run,
        bool_and(rule = 'snakemake_submitted') over (partition by file_id, part, job) as is_only_submitted
    from naming_lines
    window in_order as (partition by file_id, part order by position)
    qualify job is distinct from lag(job) over in_order
)

select
    file_id,
    part,
    job,
    task,
    shows_a_run,
    if(is_first, 0, first_position) as first_position,
    count(*) over (partition by file_id, part) = 1 as is_alone,
    -- Snakemake names a job again when it fails, so the errors that follow a submission are another's.
    if(
        is_only_submitted and not is_alone,
        position,
        coalesce(lead(changes.first_position) over (partition by file_id, part order by position) - 1, 2 ^ 62)::bigint
    ) as last_position
from changes;
