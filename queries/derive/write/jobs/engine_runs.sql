-- One row is one start of a vLLM engine.
-- Reads: output_engines, output_roots, runs, facts.files
-- Empty without: output_engines
insert into engine_runs by name
select
    runs.job_key,
    runs.job_id,
    runs.attempt,
    row_number() over (partition by engines.run order by engines.is_leftover desc, engines.engines_after desc)
        as engine_run,
    engines.model,
    engines.version,
    engines.parallel_size,
    engines.context_length,
    case
        when engines.furthest_phase_no = phase_no('engine_serving') then 'serving'
        when engines.is_ready then 'ready'
        else ['starting', 'loading_weights', 'sizing_cache', 'warming_up', 'warming_up'][engines.furthest_phase_no]
    end as phase,
    engines.start_time,
    engines.ready_time,
    engines.end_time,
    -- A job that did other work first, or stamps in another zone, would make the job's start misleading.
    date_diff(
        'second',
        if(
            engine_run = 1 and engines.start_time - runs.start_time between interval 0 second and interval 20 minute,
            runs.start_time, engines.start_time
        ),
        if(engines.is_leftover, null, engines.ready_time)
    ) as load_seconds,
    -- Access lines have no stamp, and the last stamped line, of throughput, is printed every ten seconds.
    case
        when engines.served_time >= engines.ready_time
            then date_diff(
                'second', engines.ready_time,
                least(engines.served_time + interval 10 second, engines.end_time)
            )
    end as serving_seconds,
    case
        when
            if(engines.is_last, roots.is_engine_failure and roots.standing = 'doomed', engines.has_death)
            or (engines.is_last and not engines.is_ready and not engines.has_stop and runs.outcome = 'failed')
            then if(engines.is_ready, 'died', 'failed_to_start')
        when engines.has_finished then 'finished'
        when engines.has_stop or (engines.is_last and runs.outcome = 'stopped') then 'stopped'
        when engines.is_last and engines.is_ready and runs.outcome = 'completed' then 'finished'
        else 'open'
    end as ending,
    engines.answered,
    engines.refused,
    if(engines.has_finished, null, engines.batch_progress) as batch_progress,
    files.path,
    engines.line_no
from output_engines as engines
inner join runs on engines.run = runs.run
left join output_roots as roots on engines.run = roots.run
left join facts.files as files on engines.file_id = files.file_id;
