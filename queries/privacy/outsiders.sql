-- One row, the only one: the user names, and those of $numbers that are job ids, that belong to nobody in the report.
with sided as (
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
    from sided
    where user_name is not null
    group by user_name
),

job_numbers as (
    select
        is_inside,
        unnest(numbers) as number
    from sided
),

strange_numbers as (
    select number
    from job_numbers
    where number in (select unnest($numbers::bigint[]))
    group by number
    having not bool_or(is_inside)
)

select
    coalesce(list(user_name) filter (not is_inside), []) as other_names,
    coalesce(list(user_name) filter (is_inside), []) as own_names,
    (select coalesce(list(strange_numbers.number), []) from strange_numbers) as other_jobs
from names
