-- One row is one start of a vLLM engine, put together from all the streams of its run.
-- Reads: output_matches, runs_with_engines
-- Empty without: runs_with_engines
with by_stream as (
    select
        run,
        engines_after,
        is_leftover,
        -- Any web server prints the access and start-up lines.
        bool_or(is_of_engine and rule not in ('vllm_answered', 'vllm_refused', 'server_ready'))
        or bool_or(process like '(APIServer%') as is_vllm,
        bool_or(
            is_start or is_death or phase_no > phase_no('engine_starting')
            or (means = 'engine_frame' and engines_after = 0)
        ) as has_life,
        bool_or(rule in ('vllm_server_version', 'vllm_listening', 'server_ready')) as is_server,
        arg_max(extra ->> 'model', position) filter (where is_of_engine) as model,
        min(extra ->> 'version') filter (where means = 'engine_starting') as version,
        max(try_cast(extra ->> 'parallel_size' as integer)) as parallel_size,
        arg_max(try_cast(extra ->> 'context_length' as bigint), position) as context_length,
        max(if(means = 'engine_finished', phase_no('engine_serving'), phase_no)) filter (
            where is_leftover or not is_after_failure or has_later_ready or phase_no >= phase_no('engine_ready')
        ) as phase_no,
        min(own_time) as start_time,
        max(own_time) as end_time,
        min(last_time) filter (where means = 'engine_built') as built_time,
        max(last_time) filter (where means = 'engine_ready') as listening_time,
        max(last_time) filter (where means in ('engine_serving', 'engine_finished')) as served_time,
        bool_or(means = 'engine_died' and is_death) as has_died,
        bool_or(means = 'engine_not_started') as has_not_started,
        bool_or(is_death and last_stop is null and not has_later_ready) as has_death,
        bool_or(is_stop or rule = 'server_closed') as has_stop,
        bool_or(means = 'engine_finished') as has_finished,
        coalesce(sum(repeats) filter (where rule = 'vllm_answered'), 0) as answered,
        coalesce(sum(repeats) filter (where rule = 'vllm_refused'), 0) as refused,
        arg_max(detail, position) filter (where rule = 'vllm_loading_shards') as shards,
        arg_max(extra ->> 'progress', position) filter (where is_of_engine) as batch_progress,
        min({ 'late': not is_start, 'line_no': line_no, 'file_id': file_id }) as opening
    from output_matches
    semi join runs_with_engines using (run)
    group by run, stream, engines_after, is_leftover
)

-- Streams may repeat each other, so counts are not added up.
select
    run,
    engines_after,
    is_leftover,
    engines_after = 0 and not is_leftover as is_last,
    bool_or(is_server) as is_server,
    max(model) as model,
    max(version) as version,
    max(parallel_size) as parallel_size,
    max(context_length) as context_length,
    coalesce(max(phase_no), phase_no('engine_starting')) as furthest_phase_no,
    -- Offline there is no server to wait for, and old versions do not say when the engine is built.
    furthest_phase_no >= case
        when bool_or(is_server) then phase_no('engine_ready')
        when max(version) similar to '0\.[0-6]\..*' then phase_no('engine_warming')
        else phase_no('engine_built')
    end
    or (bool_or(has_died) and not bool_or(has_not_started) and furthest_phase_no = phase_no('engine_starting'))
        as is_ready,
    min(start_time) as start_time,
    max(end_time) as end_time,
    case when bool_or(is_server) then max(listening_time) else min(built_time) end as ready_time,
    max(served_time) as served_time,
    bool_or(has_death) as has_death,
    bool_or(has_stop) as has_stop,
    bool_or(has_finished) as has_finished,
    max(answered) as answered,
    max(refused) as refused,
    max(shards) as shards,
    max(batch_progress) as batch_progress,
    min(opening).file_id as file_id,
    min(opening).line_no as line_no
from by_stream
group by run, engines_after, is_leftover
having bool_or(is_vllm) and bool_or(has_life)
