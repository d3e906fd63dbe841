-- Which limits and other obstacles refuse the most submissions.
-- One row is one of them. `users` counts only the users whom the log names.
select
    coalesce(refused_by, reason) as refused_by,
    count(*) as submissions,
    count(distinct user_name) as users,
    min(time) as start_time,
    max(time) as end_time
from scoped_refusals
group by all
order by submissions desc, refused_by asc
