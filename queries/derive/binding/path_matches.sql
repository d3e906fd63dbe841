-- One row is a job of the records or logs that a file's path may stand for, and the basis for thinking so.
-- Of a file's matches on one basis, the lowest `preference` is the likeliest.
-- Reads: output_parts, naming_lines, facts.job_records, facts.log_lines
-- Empty without: facts.job_records, facts.log_lines
with files as (
    select * from output_parts
    where is_whole_file and name_rule is distinct from 'default_output_name'
),

recorded_paths as (
    select distinct
        cluster_id,
        job,
        job_task(job_id, job) as task,
        start_time,
        unnest([stdout_path, stderr_path]) as path
    from facts.job_records
    where stdout_path is not null or stderr_path is not null
),

by_path as (
    select
        files.file_id,
        recorded_paths.job,
        recorded_paths.task,
        row_number() over (
            partition by files.file_id
            order by
                ends_with(files.path, recorded_paths.path) desc,
                recorded_paths.start_time <= files.modified_time desc,
                recorded_paths.start_time desc,
                recorded_paths.job desc
        ) as preference
    from files
    inner join recorded_paths
        on files.cluster_id = recorded_paths.cluster_id and is_same_place(files.path, recorded_paths.path)
    qualify
        preference = 1 or (files.file_id, recorded_paths.job) in (
            select (naming_lines.file_id, naming_lines.job) from naming_lines
        )
),

-- The file name alone is enough if only one job used it.
unique_names as (
    select
        cluster_id,
        parse_filename(path) as name,
        min(job) as job,
        min(task) as task
    from recorded_paths
    group by all
    having count(distinct(job, task)) = 1
),

-- Each number of three digits or more in a name, with any `_4` or `-4` after it as the task.
numbers as (
    select distinct
        cluster_id,
        file_id,
        -instr(name, digits) as preference,
        try_cast(digits as bigint) as job,
        '_' || nullif(regexp_extract(name, digits || '[_-]([0-9]+)', 1), '') as task
    from files
    cross join unnest(regexp_extract_all(name, '[0-9]{3,}')) as found (digits)
    where name_rule is distinct from 'dated_output_name'
),

known as (
    select
        cluster_id,
        job,
        task
    from facts.log_lines
    where job in (select numbers.job from numbers)
    union
    select
        cluster_id,
        job,
        job_task(job_id, job) as task
    from facts.job_records
    where job in (select numbers.job from numbers)
)

select
    *,
    'recorded_path' as basis
from by_path
union all by name
select
    files.file_id,
    unique_names.job,
    unique_names.task,
    'recorded_name' as basis
from files
inner join unique_names using (cluster_id, name)
where files.name_rule is distinct from 'run_folder_name'
union all by name
select
    file_id,
    job,
    task,
    'known_task' as basis
from numbers semi join known using (cluster_id, job, task)
union all by name
select
    numbers.file_id,
    numbers.job,
    if(known.task is not null, numbers.task, null) as task,
    'known_job' as basis,
    numbers.preference
from numbers
inner join known using (cluster_id, job)
