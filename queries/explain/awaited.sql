-- One row is a subject, with the job that most holds it up among those that it depends on, directly or through others.
with recursive terms as not materialized (
    select
        job_key,
        cluster,
        unnest(regexp_extract_all(dependency, '[a-z]+(?::[0-9_*+]+(?:\([a-z]+\))?)+')) as term
    from jobs
    where dependency is not null
),

links as (
    select
        job_key,
        cluster,
        split_part(term, ':', 1) as condition,
        unnest(regexp_extract_all(term, ':([0-9]+(?:_[0-9]+)?)', 1)) as awaited_id
    from terms
),

chain (subject_key, job_key, job_id, condition, cause, summary, through) as (
    select
        job_key as subject_key,
        job_key,
        job_id,
        null::varchar,
        cause,
        summary,
        []::varchar[]
    from subjects
    where cause in ('pending', 'dependency') and dependency is not null
    union
    select
        chain.subject_key,
        jobs.job_key,
        coalesce(jobs.job_id, links.awaited_id),
        links.condition,
        jobs.cause,
        jobs.summary,
        list_append(chain.through, chain.job_id)
    from chain
    inner join links using (job_key)
    left join jobs
        on
            (links.awaited_id = jobs.job_id or links.awaited_id = jobs.parent_id::varchar)
            and links.cluster is not distinct from jobs.cluster
    where
        chain.cause in ('pending', 'dependency')
        and len(chain.through) < 30
        and not list_contains(chain.through, chain.job_id)
)

select
    subject_key as job_key,
    job_id,
    condition,
    cause,
    summary,
    through[2:] as by_way_of,
    case
        when condition in ('afterok', 'aftercorr') then cause not in ('success', 'running', 'pending')
        when condition = 'afternotok' then cause = 'success'
        else false
    end as is_dead_end
from chain
where condition is not null and (is_dead_end is not false or cause in ('running', 'pending'))
qualify row_number() over (
    partition by subject_key order by is_dead_end desc, cause = 'dependency' asc, len(through) desc, job_id asc
) = 1
