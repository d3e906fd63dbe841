-- One row is a job of the parts whose numbers are in $parts.
select
    number,
    job_key,
    is_plain
from published_members
where number in (select unnest($parts::json::ubigint[]))
order by last_time, job_key
