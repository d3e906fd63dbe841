-- One row is a file of output, and the job that its path gives. Its text cannot then make it another job's.
-- Reads: output_parts, named_sections, path_matches, known_jobs
-- Empty without: output_parts
with candidates as (
    select
        file_id,
        name_job as job,
        name_task as task,
        if(name_rule = 'default_output_name', 'default_name', 'other_name') as basis
    from output_parts
    where name_job is not null and is_whole_file
    union all by name
    select * from path_matches
),

last_named as (
    select
        file_id,
        arg_max(job, first_position) as job,
        bool_or(shows_a_run) as shows_a_run
    from named_sections
    group by file_id
),

best as (
    select
        candidates.*,
        parts.cluster_id,
        parts.modified_time,
        parts.is_one_job,
        parts.name_job,
        last_named.job as text_job,
        last_named.shows_a_run as is_named_by_run
    from candidates
    inner join output_parts as parts using (file_id)
    left join last_named using (file_id)
    qualify row_number() over (
        partition by candidates.file_id
        order by
            candidates.basis = 'default_name' desc,
            candidates.job is not distinct from last_named.job and candidates.basis != 'other_name' desc,
            list_position(['recorded_path', 'recorded_name', 'known_task', 'known_job'], candidates.basis) asc
            nulls last,
            candidates.preference asc,
            candidates.task asc nulls last,
            candidates.job desc
    ) = 1
),

-- What is known of the job that the path gives, and of the one that the text names.
compared as (
    select
        best.file_id,
        bool_or(is_written_during(best.modified_time, own)) as is_during_own,
        bool_or(best.modified_time > own.end_time + interval 10 minutes) as is_after_own,
        bool_or(is_written_during(best.modified_time, named)) as is_during_named,
        count(named.job) > 0 as is_named_known,
        bool_or(named.array_id = best.job) as is_of_same_array,
        bool_or(
            own.raw != best.text_job or (named.is_plain_job and named.job != best.job)
            or (named.array_id is not null and (named.array_id, named.array_task) != (best.job, best.task))
        ) as is_other_job
    from best
    left join known_jobs as own
        on best.cluster_id = own.cluster_id and best.job = own.job and best.task is not distinct from own.task
    left join known_jobs as named
        on best.cluster_id = named.cluster_id and best.text_job = named.job and named.task is null
    where best.text_job is not null
    group by best.file_id
)

select
    best.file_id,
    best.job,
    best.task,
    best.basis,
    -- When slurm-123_4.out speaks of JOB 130, that is the raw id of task 123_4, unless 130 is known for another job.
    case
        when
            best.task is not null and best.text_job >= best.job and compared.is_other_job is not true
            and best.is_named_by_run and best.task != '_' || best.text_job then best.text_job
    end as raw_id
from best
left join compared using (file_id)
where
    best.text_job is null or best.basis = 'default_name' or raw_id is not null
    or (best.text_job = best.job and best.basis != 'other_name')
    or (
        best.is_one_job and best.basis in ('recorded_path', 'known_task', 'known_job')
        and not (best.task is null and compared.is_of_same_array is true)
        -- A number in a name can be a job's by chance, and a later job can write to the same path. The date tells.
        and not (compared.is_during_named is true and compared.is_during_own is not true)
        and not (best.basis = 'recorded_path' and not compared.is_named_known and compared.is_after_own is true)
    )
