-- One row is a stretch of output or results and its job. Those that name none follow their neighbours: the other half
-- of an out/err pair, a run folder, the rest of a transcript, or a listing of one job beside them.
create or replace temp table bound_output as
with run_folders as (
    select distinct folder from output_parts
    where name_rule = 'run_folder_name' or kind = 'results'
),

parts as (
    select
        *,
        case
            when kind not in ('job_output', 'results') then path
            when folder in (select run_folders.folder from run_folders) then folder
            else regexp_replace(path, '\.(out|err|stdout|stderr|log|o|e)(\.(gz|bz2|xz|zst))?$', '')
        end as family,
        (name_rule is not distinct from 'run_folder_name') or kind = 'results' as is_per_run
    from output_parts
),

named as (
    select
        parts.*,
        named_stretches.first_position,
        named_stretches.last_position,
        named_stretches.shows_a_run,
        -- slurm-123_4.out speaks of JOB 130: one job, and both of its ids.
        coalesce(
            named_stretches.is_alone and parts.name_task != '_' || named_stretches.job
            and named_stretches.task is null and named_stretches.job >= parts.name_job,
            false
        ) as is_alias,
        if(is_alias, parts.name_job, named_stretches.job) as job,
        if(is_alias, parts.name_task, named_stretches.task) as task,
        if(is_alias, named_stretches.job, null) as raw
    from parts
    inner join named_stretches using (file_id, part)
    union all by name
    select
        parts.*,
        named_files.job,
        named_files.task,
        true as shows_a_run
    from parts
    inner join named_files using (file_id, part)
    union all by name
    select
        *,
        job_number(part_job_id) as job,
        job_task(part_job_id, job) as task,
        if(job < 0, part_job_id, null) as named_id,
        is_shown_file as shows_a_run
    from parts
    anti join named_stretches using (file_id, part)
    where part_job_id is not null
),

nameless as (
    select * from parts anti join named using (file_id, part)
),

listed as (
    select
        file_id,
        job,
        job_task(job_id, job) as task
    from facts.job_records
    where
        job >= 0 and file_id in (
            select files.file_id from facts.files
            where parse_dirpath(files.path) in (select nameless.folder from nameless)
        )
    union
    select
        file_id,
        job,
        task
    from facts.log_lines
    where job is not null and file_id in (select nameless.file_id from nameless)
),

-- The only job listed in a transcript, or in a folder.
lone_jobs as (
    select
        files.cluster_id,
        scope,
        min(listed.job) as job,
        min(listed.task) as task
    from listed
    inner join facts.files using (file_id)
    cross join unnest([files.path, parse_dirpath(files.path)]) as scopes (scope)
    group by all
    having count(distinct(listed.job, listed.task)) = 1
),

neighbours as (
    select
        nameless.file_id,
        nameless.part,
        named.job,
        named.task,
        named.raw,
        1 as preference,
        abs(seconds_between(nameless.modified_time, named.modified_time)) + abs(nameless.part - named.part) as distance
    from nameless
    inner join named using (cluster_id, family)
    where named.job >= 0
    qualify
        nameless.is_per_run
        or count(distinct(named.job, named.task)) over (partition by nameless.file_id, nameless.part) = 1
    union all by name
    select
        nameless.file_id,
        nameless.part,
        lone_jobs.job,
        lone_jobs.task,
        2 as preference
    from nameless
    inner join
        lone_jobs
        on
            nameless.cluster_id = lone_jobs.cluster_id
            and lone_jobs.scope
            = if(nameless.family = nameless.path and nameless.kind != 'job_output', nameless.path, nameless.folder)
),

submissions as (
    select
        output_lines.file_id,
        output_lines.part,
        output_lines.job
    from facts.output_lines
    inner join knowledge.rules on output_lines.rule = rules.name
    where rules.means = 'submit'
),

adopted as (
    select
        nameless.*,
        neighbours.job,
        neighbours.task,
        neighbours.raw
    from nameless
    inner join neighbours using (file_id, part)
    -- What a command printed before a job was submitted is not that job's.
    anti join submissions
        on
            nameless.file_id = submissions.file_id and neighbours.job = submissions.job
            and nameless.part between 1 and submissions.part - 1
    where not nameless.has_refusal
    qualify row_number() over (
        partition by nameless.file_id, nameless.part
        order by neighbours.preference asc, neighbours.distance asc, neighbours.job desc
    ) = 1
),

on_their_own as (
    select
        *,
        trim(regexp_replace(parse_filename(family), '[^A-Za-z0-9.-]+', '-', 'g'), '-') || '~'
        || left(md5(family || if(kind in ('job_output', 'results'), '', part::varchar)), 6) as named_id,
        job_number(named_id) as job,
        not bool_or(has_refusal) over (partition by family, part) as shows_a_run
    from nameless
    anti join adopted using (file_id, part)
    where has_failure or (kind in ('job_output', 'results') and lines > 0)
),

stretches as (
    select * from named
    union all by name
    select * from adopted
    union all by name
    select * from on_their_own
)

select
    cluster_id,
    file_id,
    part,
    coalesce(first_position, 0)::bigint as first_position,
    coalesce(last_position, 2 ^ 62)::bigint as last_position,
    job,
    task,
    raw,
    named_id,
    -- A file that was overwritten belongs to the run before.
    coalesce(
        part_attempt,
        if(
            kind = 'job_output',
            1 - dense_rank() over (partition by cluster_id, path, job, task order by file_id desc),
            0
        )
    )::integer as place,
    coalesce(shows_a_run, false) as shows_a_run
from stretches;

create or replace temp table rebound as
(
    select * from bound_output
    except
    select * from derived.output_jobs
)
union
(
    select * from derived.output_jobs
    except
    select * from bound_output
)
union
select * from bound_output
where file_id in (
    select files.file_id from facts.files
    where files.load_id >= getvariable('load_id')
);

insert into touched select
    cluster_id,
    unnest([job, raw])
from rebound;
delete from derived.output_jobs
where file_id in (select rebound.file_id from rebound);
insert into derived.output_jobs select * from bound_output
where file_id in (select rebound.file_id from rebound);
insert into derived.aliases
select distinct
    cluster_id,
    job,
    task,
    raw,
    null
from bound_output
semi join rebound using (file_id)
where raw is not null;
