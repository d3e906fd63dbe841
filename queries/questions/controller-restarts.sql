-- When slurmctld or slurmdbd started, and how it had stopped.
-- One row is one start, the latest first; a last stop with no start after it has a row too. `stopped_by` is signal,
-- reconfigure, fatal or, when no stop was logged, unknown: a crash, a kill, a power cut, or the log begins there.
-- `reconfigurations` counts those since the start before.
with lines as (
    select
        *,
        count(*) filter (topic = 'start') over (
            partition by cluster, source order by time, file_id, line_no
            rows between unbounded preceding and 1 preceding
        ) as life
    from topic_lines
    where source in ('slurmctld', 'slurmdbd') and (is_fatal or topic in ('start', 'stop', 'reconfigure'))
),

lives as (
    select
        cluster,
        source,
        max(time) filter (topic = 'start') as start_time,
        any_value(extra ->> 'version') as version,
        max(time) filter (is_fatal) as fatal_time,
        max(time) filter (topic = 'stop') as signal_time,
        max(time) filter (topic = 'reconfigure') as reconfigure_time,
        arg_max(message, (time, line_no)) filter (is_fatal) as fatal_error,
        count(*) filter (topic = 'reconfigure') as reconfigurations
    from lines
    group by cluster, source, life
),

stops as (
    select
        *,
        -- From Slurm 23.11 on, a reconfigure starts a new process.
        if(seconds_between(reconfigure_time, start_time) < 10, reconfigure_time, null) as reload_time,
        coalesce(fatal_time, signal_time, reload_time) as stop_time
    from lives
)

select
    stops.source,
    stops.start_time,
    stops.version,
    case stops.stop_time
        when stops.fatal_time then 'fatal'
        when stops.signal_time then 'signal'
        when stops.reload_time then 'reconfigure'
        else 'unknown'
    end as stopped_by,
    stops.stop_time,
    round(seconds_between(stops.stop_time, stops.start_time), 1) as down_seconds,
    stops.reconfigurations,
    stops.fatal_error,
    stops.cluster
from stops
cross join timeframe
where
    coalesce(stops.start_time, stops.stop_time) >= timeframe.start_time
    and coalesce(stops.stop_time, stops.start_time) < timeframe.end_time
order by coalesce(stops.start_time, stops.stop_time) desc, stops.cluster asc, stops.source asc
