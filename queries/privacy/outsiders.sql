-- A single row for a report on one user or account: the user names inside and outside it, and which of $numbers are
-- ids of jobs outside it.
with all_jobs as (
    select
        user_name,
        [job_number(job_id), raw_id] as numbers,
        ($user is null or user_name is not distinct from $user)
        and ($account is null or account is not distinct from $account) as is_inside
    from jobs
),

names as (
    select
        user_name,
        bool_or(is_inside) as is_inside
    from all_jobs
    where user_name is not null
    group by user_name
),

job_numbers as (
    select
        is_inside,
        unnest(numbers) as number
    from all_jobs
),

other_numbers as (
    select number
    from job_numbers
    where number in (select unnest($numbers::bigint[]))
    group by number
    having not bool_or(is_inside)
)

select
    coalesce(list(user_name) filter (not is_inside), []) as other_names,
    coalesce(list(user_name) filter (is_inside), []) as own_names,
    (select coalesce(list(other_numbers.number), []) from other_numbers) as other_jobs
from names
