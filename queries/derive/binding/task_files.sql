-- One row is an unidentified file, and the job that a workflow manager says it belongs to: a Snakemake rule's log,
-- Snakemake's copy of its own output, or a file in a Nextflow task's work folder. Both files must have one owner.
-- Reads: unidentified_parts, output_parts, identified_output, facts.output_lines
-- Empty without: unidentified_parts
with lines as (
    select
        output_lines.*,
        tellers.cluster_id,
        tellers.owner,
        tellers.path as teller_path
    from facts.output_lines
    inner join knowledge.rules on output_lines.rule = rules.name and list_contains(rules.traits, 'tells_of_task')
    inner join output_parts as tellers using (file_id, part)
    where output_lines.extra is not null
),

logs as (
    select
        lines.cluster_id,
        lines.owner,
        lines.teller_path,
        sections.job,
        sections.task,
        -- The job that ran Snakemake lists the task's Slurm log too. The task's own job does not.
        sections.basis = 'report' or not contains(lines.extra ->> 'logs', '/slurm_logs/') as is_of_task,
        unnest(string_split(coalesce(lines.extra ->> 'logs', lines.extra ->> 'own_log'), ', ')) as log
    from lines
    inner join identified_output as sections using (file_id, part)
    where (lines.position < sections.first_position or lines.position > sections.last_position) is not true
),

claims as (
    select
        parts.file_id,
        parts.part,
        logs.job,
        logs.task,
        logs.is_of_task
    from logs
    inner join unidentified_parts as parts
        on logs.cluster_id = parts.cluster_id and parse_filename(logs.log) = parts.name
    where
        parts.is_whole_file and logs.owner is not distinct from parts.owner
        and if(
            starts_with(logs.log, '/'),
            parse_path(logs.log)[-3:] = parse_path(parts.path)[-3:],
            ends_with(parts.path, '/' || logs.log)
            and starts_with(logs.teller_path, left(parts.path, length(parts.path) - length(logs.log)))
        )
    union all
    select
        parts.file_id,
        parts.part,
        lines.job,
        lines.task,
        true
    from lines
    inner join unidentified_parts as parts
        on
            lines.cluster_id = parts.cluster_id
            and parse_filename(lines.extra ->> 'work_dir') = parse_filename(parts.folder)
    where lines.job is not null and parts.is_in_run_folder and lines.owner is not distinct from parts.owner
)

select * exclude (is_of_task) from claims
-- A later try writes over the log.
qualify row_number() over (partition by file_id, part order by is_of_task is true desc, job desc) = 1
