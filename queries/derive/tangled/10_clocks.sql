-- One row is a clock that is in another zone than the job's best one, and the seconds to add to it.
-- Zones differ by whole quarters of an hour, so moments that agree but for that are the same moments.
create or replace temp table clock_shifts as
with samples as (
    select
        unit,
        clock,
        time,
        role,
        case means when 'launch' then 'start' when 'requeue' then 'end' else means end as moment,
        first(clock order by trust, clock) over (partition by unit) = clock as is_reference
    from tangled_signs
    where time is not null
    qualify row_number() over (partition by unit, clock order by time) <= 30
),

matches as (
    select
        other.unit,
        other.clock,
        other.role,
        other.moment,
        other.time,
        round(seconds_between(other.time, reference.time) / 900)::bigint * 900 as shift
    from samples as other
    inner join samples as reference using (unit, moment)
    where
        reference.is_reference and not other.is_reference
        and abs(shift) <= 26 * 3600 and abs(seconds_between(other.time, reference.time) - shift) <= 5
)

select
    unit,
    clock,
    shift
from matches
group by unit, clock, shift, role
having
    role != 'record' or shift = 0 or count(distinct moment) >= least(2, (
        select count(distinct other.moment)
        from samples as other
        inner join samples as reference using (unit, moment)
        where other.unit = matches.unit and other.clock = matches.clock and reference.is_reference
    ))
qualify row_number() over (partition by unit, clock order by count(distinct(moment, time)) desc, abs(shift) asc) = 1;

-- One row is a job whose clock went back an hour when summer time ended, with the times on both sides.
create or replace temp table clock_folds as
with in_order as (
    select
        unit,
        role,
        file_id,
        line_no,
        time as after_time,
        lag(time) over written as before_time,
        list(time) over (written rows between 3 preceding and 1 preceding) as times_before
    from tangled_signs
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
qualify row_number() over (partition by unit order by role, after_time) = 1;

-- A moment on a clock that neither differs between sources nor goes back. Without a time, lines keep their order.
create or replace temp macro steady_time(time, file_id, line_no, shift, fold) as time
+ to_seconds(coalesce(shift, 0))
+ case
    when fold.after_time is null then interval 0 hours
    when file_id = fold.file_id then if(line_no >= fold.line_no, interval 1 hour, interval 0 hours)
    when time + to_seconds(coalesce(shift, 0)) < fold.after_time - interval 5 seconds then interval 0 hours
    when
        time
        + to_seconds(coalesce(shift, 0)) between fold.first_before_time
        - interval 5 seconds and fold.before_time
        + interval 5 seconds
        then interval 0 hours
    else interval 1 hour
end;
