-- One row is a subject, with the job that most holds it up among those that it depends on, directly or through others.
with recursive chain (
    subject_key, cluster, job_id, dependency, condition, cause, summary, through, user_name, is_same_user
) as (
    select
        job_key,
        cluster,
        job_id,
        dependency,
        null::varchar,
        cause,
        summary,
        []::varchar[],
        user_name,
        true
    from subjects
    union
    (
        with terms as (
            select
                *,
                unnest(regexp_extract_all(dependency, '[a-z]+(?::[0-9_*+]+(?:\([a-z]+\))?)+')) as term
            from chain
            where cause in ('pending', 'dependency') and len(through) < 30 and not list_contains(through, job_id)
        ),

        links as (
            select
                *,
                unnest(regexp_extract_all(term, ':([0-9]+(?:_[0-9]+)?)', 1)) as awaited_id
            from terms
        ),

        -- An array's id stands for each of its tasks. Two joins on equality are much quicker than one with `or`.
        found as (
            select
                job_id as awaited_id,
                *
            from jobs
            where job_id in (select links.awaited_id from links)
            union all
            select
                parent_id::varchar as awaited_id,
                *
            from jobs
            where parent_id in (select try_cast(links.awaited_id as bigint) from links)
        )

        select
            links.subject_key,
            links.cluster,
            coalesce(found.job_id, links.awaited_id),
            found.dependency,
            split_part(links.term, ':', 1),
            found.cause,
            found.summary,
            list_append(links.through, links.job_id),
            links.user_name,
            links.is_same_user and (found.job_key is null or coalesce(found.user_name = links.user_name, false))
        from links
        left join found on links.awaited_id = found.awaited_id and links.cluster is not distinct from found.cluster
    )
)

select
    subject_key as job_key,
    job_id,
    condition,
    cause,
    summary,
    through[2:] as by_way_of,
    is_same_user,  -- so are the jobs on the way to it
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
