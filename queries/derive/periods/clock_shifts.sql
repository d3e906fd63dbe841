-- One row is a source's clock, and the seconds to add to it to get the time of the job's most trusted source.
-- If two sources' times differ by a multiple of 15 minutes, they are taken for one event in two time zones.
-- Reads: run_moments
-- Empty without: run_moments
with samples as (
    select
        unit,
        clock,
        time,
        role,
        case means when 'launch' then 'start' when 'requeue' then 'end' else means end as moment,
        first(clock order by trust, clock) over (partition by unit) = clock as is_reference
    from run_moments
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
-- A record of another run can match one time by chance, so two kinds of event must match if both sources have two.
having
    role != 'record' or shift = 0 or count(distinct moment) >= least(2, (
        select count(distinct other.moment)
        from samples as other
        inner join samples as reference using (unit, moment)
        where other.unit = matches.unit and other.clock = matches.clock and reference.is_reference
    ))
qualify row_number() over (partition by unit, clock order by count(distinct(moment, time)) desc, abs(shift) asc) = 1
