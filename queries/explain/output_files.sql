-- One row is an output or results file of a subject, with how it ends.
-- Empty without: derived.output_jobs
with numbers as (
    select
        job_key,
        cluster_id,
        [job_id, raw_id::varchar] as ids,
        unnest([job, raw_id]) as job
    from subjects
),

own_files as (
    select distinct
        numbers.job_key,
        bound.file_id
    from derived.output_jobs as bound
    inner join numbers using (cluster_id, job)
    where list_contains(numbers.ids, coalesce(bound.named_id, bound.job || coalesce(bound.task, '')))
),

lines as (
    select
        file_id,
        plain_before,
        rule,
        written_time(stamp) as time,
        rules.scheduler is null as is_own
    from facts.output_lines
    semi join own_files using (file_id)
    left join knowledge.rules on output_lines.rule = rules.name
),

endings as (
    select
        file_id,
        max(plain_before) as plain_lines,
        max(plain_before) = max(plain_before) filter (where rule = 'slurm_step_waiting') as ends_waiting_for_step,
        max(plain_before) filter (where is_own)
        = max(plain_before) filter (where is_own and time is not null) as ends_with_stamp,
        max(time) filter (where is_own) as last_stamp
    from lines
    group by file_id
)

select
    own_files.job_key,
    endings.ends_waiting_for_step,
    -- Slurm's own last lines change a file's date too, so the program's last time stamp is better.
    case
        when files.lines > 0 and coalesce(endings.plain_lines > 0, true)
            then if(endings.ends_with_stamp, endings.last_stamp, files.modified_time)
    end as last_write
from facts.files
inner join own_files using (file_id)
left join endings using (file_id)
