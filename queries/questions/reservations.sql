-- The reservations that the controller logged: their nodes, users and times.
-- One row is one reservation that overlaps the period, as it was last set. It ends when it was deleted, if that was
-- before `planned_end`. One that was deleted before it began has no hours.
with lines as (
    select
        cluster,
        time,
        topic,
        detail as reservation,
        ' ' || (extra ->> 'settings') as settings,
        -- A name can be used again.
        count(*) filter ((extra ->> 'change') = 'Created') over (
            partition by cluster, detail order by time, file_id, line_no
        ) as reuse
    from topic_lines
    where topic in ('reservation', 'reservation_end')
),

latest as (
    select
        cluster,
        reservation,
        arg_max(settings, time) as settings,
        min(time) filter (topic = 'reservation_end') as deleted_time
    from lines
    group by cluster, reservation, reuse
),

described as (
    select
        *,
        nullif(regexp_extract(settings, ' nodes=([^ (]+)', 1), '') as nodes,
        try_cast(regexp_extract(settings, '(?i) start(?:time)?=(\S+)', 1) as timestamp) as start_time,
        try_cast(regexp_extract(settings, '(?i) end(?:time)?=(\S+)', 1) as timestamp) as planned_end,
        least(planned_end, deleted_time) as end_time
    from latest
)

select
    described.reservation,
    described.start_time,
    described.end_time,
    case
        when described.start_time <= described.end_time
            then round(seconds_between(described.start_time, described.end_time) / 3600, 1)
    end as hours,
    described.nodes,
    array_to_string(regexp_extract_all(described.settings, '(?i) ((?:users|groups|accounts)=[^ (]+)', 1), ' ')
        as reserved_for,
    described.planned_end,
    described.cluster
from described
cross join filters
cross join timeframe
where
    coalesce(described.start_time < timeframe.end_time, true)
    and coalesce(described.end_time >= timeframe.start_time, true)
    and (filters.on_nodes is null or list_has_any(expand_hosts(described.nodes), filters.on_nodes))
order by coalesce(described.start_time, described.end_time) desc, described.reservation asc, described.cluster asc
