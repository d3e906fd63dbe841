-- One row is a job that some output names, as the records and the daemons know it. A reused id has a row for each job.
-- A task has a second row under its raw id.
-- Reads: output_parts, naming_lines, path_matches, facts.job_records, facts.log_lines, facts.files
-- Empty without: facts.job_records, facts.log_lines
with named as (
    select name_job as job from output_parts
    union
    select job from naming_lines
    union
    select job from path_matches
),

sightings as (
    select
        cluster_id,
        file_id,
        job,
        job_task(job_id, job) as task,
        raw,
        user_name,
        uid,
        work_dir,
        [stdout_path, stderr_path] as output_paths,
        submit_time,
        start_time,
        end_time,
        true as is_own_id
    from facts.job_records
    where step is null and (job in (select named.job from named) or raw in (select named.job from named))
    union all by name
    select
        log_lines.cluster_id,
        log_lines.file_id,
        log_lines.job,
        log_lines.task,
        log_lines.raw,
        if(rules.means = 'launch', log_lines.uid, null) as uid,
        if(rules.means = 'submit', log_lines.time, null) as submit_time,
        if(rules.means in ('start', 'grant', 'launch'), log_lines.time, null) as start_time,
        if(is_ending(rules.means, log_lines.step), log_lines.time, null) as end_time,
        -- A node knows a task by its raw id alone.
        rules.means = 'submit' as is_own_id
    from facts.log_lines
    inner join knowledge.rules on log_lines.rule = rules.name
    where
        (rules.means in ('submit', 'start', 'grant', 'launch') or is_ending(rules.means, log_lines.step))
        and (log_lines.job in (select named.job from named) or log_lines.raw in (select named.job from named))
),

under_each_id as (
    select
        * exclude (job, task),
        sightings.job as listed_job,
        sightings.task as listed_task,
        unnest(if(sightings.task is null or raw is null, [sightings.job], [sightings.job, raw])) as job,
        unnest([sightings.task]) as task,
        coalesce(submit_time, start_time, end_time) as time
    from sightings
),

-- The id means another job once it turns up a week after it was last seen, or with another owner.
changes as (
    select
        *,
        time > max(greatest(time, start_time, end_time)) over earlier + interval 7 days
        or user_name != last_value(user_name ignore nulls) over earlier as opens_job
    from under_each_id
    window earlier as (
        partition by cluster_id, job, task order by time, user_name rows between unbounded preceding and 1 preceding
    )
),

numbered as (
    select
        *,
        count(*) filter (where opens_job) over (partition by cluster_id, job, task order by time, user_name) as reuse
    from changes
)

select
    numbered.cluster_id,
    numbered.job,
    numbered.task,
    max(numbered.listed_job) filter (where numbered.listed_task is not null) as array_id,
    max(numbered.listed_task) as array_task,
    max(numbered.raw) as raw,
    bool_or(numbered.is_own_id) and array_id is null as is_plain_job,
    -- Fixed-width listings cut a long name, and mark it with a plus.
    max(numbered.user_name) filter (where not ends_with(numbered.user_name, '+')) as user_name,
    max(numbered.uid) as uid,
    max(numbered.work_dir) as work_dir,
    list_sort(list_distinct(flatten(list(numbered.output_paths)))) as output_paths,
    min(numbered.submit_time) as submit_time,
    min(numbered.start_time) as start_time,
    max(numbered.end_time) as end_time,
    min(numbered.time) as first_time,
    max(files.modified_time) as source_time,
    min(files.path) as source_path
from numbered
inner join facts.files using (file_id)
group by numbered.cluster_id, numbered.job, numbered.task, numbered.reuse
