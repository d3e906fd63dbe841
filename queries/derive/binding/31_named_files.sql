-- One row is a whole part whose text names no job, and the job that its path gives it.
create or replace temp table named_files as
with unnamed as (
    select * from output_parts
    anti join named_stretches using (file_id, part)
    -- A job that prints a listing or a prompt makes its output look like a transcript.
    where part_job_id is null and (kind in ('job_output', 'results') or name_rule = 'default_output_name')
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

-- Files are often copied off the cluster, so their folder and name must do; the name alone if only one job used it.
by_record as (
    select
        unnamed.file_id,
        recorded_paths.job,
        recorded_paths.task
    from unnamed
    inner join recorded_paths
        on
            unnamed.cluster_id = recorded_paths.cluster_id
            and parse_path(unnamed.path)[-2:] = parse_path(recorded_paths.path)[-2:]
    qualify row_number() over (
        partition by unnamed.file_id
        order by
            ends_with(unnamed.path, recorded_paths.path) desc,
            recorded_paths.start_time <= unnamed.modified_time desc,
            recorded_paths.start_time desc,
            recorded_paths.job desc
    ) = 1
),

singly_used_names as (
    select
        cluster_id,
        parse_filename(path) as name,
        min(job) as job,
        min(task) as task
    from recorded_paths
    group by all
    having count(distinct(job, task)) = 1
),

-- Each number of three digits or more in a name, with the number behind it as a task.
numbers as (
    select distinct
        cluster_id,
        file_id,
        name_job,
        name_task,
        digits,
        instr(name, digits) as offset_in_name,
        try_cast(digits as bigint) as job,
        nullif(regexp_extract(name, digits || '(_[0-9]+)', 1), '') as task
    from (select
        *,
        unnest(regexp_extract_all(name, '[0-9]{3,}')) as digits
    from unnamed)
    where name_rule is distinct from 'default_output_name' and name_rule is distinct from 'dated_output_name'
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
),

offers as (
    select
        file_id,
        name_job as job,
        name_task as task,
        if(name_rule = 'default_output_name', 1, 7) as preference,
        0 as offset_in_name
    from unnamed
    where name_job is not null
    union all by name
    select
        *,
        2 as preference
    from by_record
    union all by name
    select
        unnamed.file_id,
        singly_used_names.job,
        singly_used_names.task,
        3 as preference
    from unnamed
    inner join singly_used_names using (cluster_id, name)
    where unnamed.name_rule is distinct from 'run_folder_name'
    union all by name
    select
        file_id,
        job,
        task,
        4 as preference
    from numbers semi join known using (cluster_id, job, task)
    union all by name
    select
        numbers.file_id,
        numbers.job,
        if(known.task is not null, numbers.task, null) as task,
        5 as preference,
        numbers.offset_in_name
    from numbers
    inner join known using (cluster_id, job)
)

select
    file_id,
    unnamed.part,
    offers.job,
    offers.task
from offers
inner join unnamed using (file_id)
qualify
    row_number()
        over (partition by file_id, unnamed.part order by preference asc, offset_in_name desc, task asc nulls last)
    = 1;
