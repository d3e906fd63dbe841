-- One row is a job whose clock went back an hour when summer time ended, with the times on both sides.
-- Reads: run_moments
-- Empty without: run_moments
with in_order as (
    select
        unit,
        role,
        file_id,
        line_no,
        time as after_time,
        lag(time) over written as before_time,
        list(time) over (written rows between 3 preceding and 1 preceding) as times_before
    from run_moments
    where role in ('controller', 'record')
    window written as (
        partition by unit, file_id, if(role = 'record', line_no, 0)
        order by line_no, case means when 'submit' then 1 when 'start' then 2 else 3 end
    )
)

select
    unit,
    if(role = 'controller', file_id, null) as file_id,
    line_no,
    after_time,
    before_time,
    list_min([time for time in times_before if time > after_time]) as first_before_time
from in_order
where seconds_between(after_time, before_time) between 60 and 3600 and (hour(after_time) < 4 or hour(after_time) = 23)
qualify row_number() over (partition by unit order by role, after_time) = 1
