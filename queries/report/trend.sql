-- One row is what one cause cost in one step of the time axis. Beyond the six that matter most, causes are `other`.
with shares as (
    select
        cause,
        greatest(sum(cost) / nullif(sum(sum(cost)) over (), 0), sum(jobs) / nullif(sum(sum(jobs)) over (), 0)) as share
    from losses
    where in_period
    group by cause
),

named as (
    select
        cause,
        least(row_number() over (order by round(share, 9) desc, cause asc), 7) as place,
        if(place < 7 or count(*) over () = 7, cause, 'other') as shown_as
    from shares
)

select
    time_bucket(time_axis.step, losses.ended) as start_time,
    named.shown_as as cause,
    named.place,
    sum(losses.jobs)::bigint as jobs,
    round(sum(losses.cpu_hours), 3) as cpu_hours,
    round(sum(losses.gpu_hours), 3) as gpu_hours
from losses
inner join named on losses.cause = named.cause
cross join time_axis
cross join timeframe
where losses.ended >= timeframe.bulk_start and losses.ended < timeframe.bulk_end
group by all
order by start_time, named.place, cause
