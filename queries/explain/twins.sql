-- One row is a subject with its twin: the latest job of the same user and work that succeeded.
-- A twin with the same array index is preferred, and then one from the same folder.
-- Empty without: facts.job_records
with wanted as (
    select
        *,
        work_name(job_name, submit_line) as work
    from subjects
),

successes as (
    select
        cluster,
        user_name,
        work_dir,
        array_task,
        work_name(job_name, submit_line) as work,
        { 'ended': last_time, 'job_key': job_key, 'job_id': job_id, 'parent_id': parent_id } as job
    from jobs
    where
        cause = 'success' and hidden_failure is null
        and job_name in (select subjects.job_name from subjects)
),

-- Each level of likeness has one candidate, so that a subject meets at most four however often the work has run.
-- There are two latest jobs, since the subject itself may be the first.
candidates as (
    select
        cluster,
        user_name,
        work,
        if(grouping(array_task) = 0, array_task, -1) as task,
        if(grouping(work_dir) = 0, work_dir, '') as folder,
        max(job, 2) as latest
    from successes
    group by cluster, user_name, work, cube (array_task, work_dir)
),

levels as (
    select
        wanted.*,
        unnest([array_task, array_task, -1, -1]) as task,
        unnest([work_dir, '', work_dir, '']) as folder,
        unnest([1, 2, 3, 4]) as preference
    from wanted
),

pairs as (
    select
        levels.job_key,
        levels.parent_id,
        levels.preference,
        unnest(candidates.latest) as twin
    from levels
    inner join candidates
        on
            levels.cluster is not distinct from candidates.cluster
            and levels.user_name is not distinct from candidates.user_name
            and levels.work = candidates.work and levels.task = candidates.task and levels.folder = candidates.folder
)

select
    job_key,
    twin['job_key'] as twin_key,
    twin['job_id'] as job_id,
    twin['ended'] as end_time,
    coalesce(twin['parent_id'] = parent_id, false) as is_of_same_array
from pairs
where twin['job_key'] != job_key
qualify row_number() over (partition by job_key order by preference asc, twin desc) = 1
