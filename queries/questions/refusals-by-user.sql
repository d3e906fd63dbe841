-- Whose submissions were refused, and by what.
-- One row is one user and one limit or other obstacle. Some lines give a name and others a uid, which stays a number
-- unless accounting records or the configuration's passwd file name it. Refusals that name nobody come last.
select
    user_name,
    coalesce(refused_by, reason) as refused_by,
    count(*) as submissions,
    min(time) as start_time,
    max(time) as end_time
from scoped_refusals
group by user_name, coalesce(refused_by, reason)
order by user_name is null asc, submissions desc, user_name asc, refused_by asc
