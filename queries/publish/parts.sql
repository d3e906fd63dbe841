-- One row is a part: a user's jobs of one month, or 10,000 of them. Each user's newest comes first.
create or replace temp table published_members as
with placed as (
    select
        *,
        (row_number() over (partition by folder, month order by last_time, job_key) - 1) // 10000 + 1 as sequence
    from published_jobs
)

select
    *,
    hash(folder, month, sequence) as number
from placed;

select
    number,
    folder,
    coalesce(strftime(month, '%Y-%m'), '0000-00') || '-' || lpad(sequence::varchar, 3, '0') as part,
    count(*) as jobs,
    bool_or(is_trouble) as has_trouble,
    hex(hash(sum(digest))) as digest
from published_members
group by number, folder, month, sequence
order by folder asc, part desc
