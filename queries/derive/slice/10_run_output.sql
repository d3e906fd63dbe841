-- One row is a stretch of an output or results file of this slice.
create or replace temp table job_files as
select
    output_jobs.* exclude (cluster_id),
    files.kind,
    files.name_scheduler,
    files.name_rule,
    coalesce(
        text_number(output_jobs.named_id),
        unit_of(output_jobs.job, output_jobs.task, coalesce(output_jobs.raw, task_ids.raw))
    ) as unit,
    unit as run
from derived.output_jobs
inner join facts.files using (file_id)
semi join scope on output_jobs.job = scope.job
left join
    task_ids
    on output_jobs.job = task_ids.job and output_jobs.task = task_ids.task and task_ids.to_time = 'infinity'
where output_jobs.cluster_id = getvariable('cluster_id');

-- One row is a kept line of a job's output. It belongs to the run of the next line that Slurm stamped, else by `place`.
create or replace temp table run_output as
with lines as not materialized (
    select
        output_lines.*,
        rules.means,
        job_files.unit,
        job_files.run,
        job_files.place as file_place,
        try_cast(output_lines.extra ->> 'at' as timestamp) as time
    from facts.output_lines
    inner join job_files
        on
            output_lines.file_id = job_files.file_id
            and output_lines.part = job_files.part
            and output_lines.position between job_files.first_position and job_files.last_position
    -- A lone number is an exit code in .exitcode or rc, and a result in any other file.
    left join knowledge.rules
        on output_lines.rule = rules.name and (rules.name != 'exit_file' or job_files.name_rule = 'run_folder_name')
),

stretches as (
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
    stretches.plain_lines - lines.plain_before as plain_after,
    if(stamped.next_time is null, lines.file_place, null) as place
from lines
inner join stretches using (unit, file_id, part)
left join stamped
    on
        lines.unit = stamped.unit and lines.file_id = stamped.file_id and lines.part = stamped.part
        and lines.position > stamped.position_before and lines.position <= stamped.position;

create or replace temp view run_files as
select distinct * exclude (part, first_position, last_position) from job_files;
