-- One row is one recognised line of a run's output, placed among the engine starts and stop signals of its stream.
-- A stream is one file, or one part of a file. Order means something only within a stream.
-- Reads: run_output, runs, facts.files
-- Empty without: run_output
with totals as (
    select
        run,
        file_id,
        part,
        row_number() over (order by run, file_id, part) as stream,
        max(plain_before) as plain_lines,
        max(work_before) as work_lines,
        bool_or(stamp like '__-__ %') is true as has_engine_logger
    from run_output
    group by run, file_id, part
),

streams as (
    select
        run,
        file_id,
        part,
        line_no,
        position,
        plain_before,
        work_before,
        repeats,
        process,
        stamp,
        level,
        message,
        rule,
        means,
        job,
        step,
        hosts,
        uid,
        code,
        amount,
        detail,
        extra,
        stream,
        has_engine_logger,
        plain_lines - plain_before as plain_after,
        work_lines - work_before as work_after,
        -- Only vLLM's stamps, `05-12 02:45:10`, are used.
        last_value(case when stamp like '__-__ %' then stamp end ignore nulls)
            over (partition by stream order by position) as last_stamp
    from run_output
    inner join totals using (run, file_id, part)
    where rule is not null or stamp like '__-__ %'
),

matches as (
    select
        streams.* exclude (means, part, plain_after),
        -- In a ticket, ordinary lines after a command's output are its writer's words, and do not count.
        if(
            files.kind = 'transcript' and files.name_rule is null and streams.part > 0,
            streams.work_after,
            streams.plain_after
        ) as plain_after,
        -- A scheduler's lines have findings of their own. Here they only say that later errors follow from a stop.
        case rules.stops when 'job' then 'job_stop' when 'step' then 'step_stop' else streams.means end as means,
        rules.is_of_engine,
        -- vLLM's stamps have no year. Each is given the latest year that puts it before this time.
        coalesce(
            runs.end_time + interval 2 day, runs.start_time + interval 180 day, files.modified_time + interval 2 day
        ) as latest_time,
        phase_no(streams.means) as phase_no,
        is_mild_level(streams.level) as is_mild,
        streams.means in ('engine_error', 'engine_signal', 'engine_not_started', 'engine_died')
        and not is_mild as is_death
    from streams
    inner join runs on streams.run = runs.run
    left join facts.files as files on streams.file_id = files.file_id
    left join knowledge.rules on streams.rule = rules.name
    where streams.rule is not null and coalesce(streams.means, '') not in ('aside', 'suspect')
),

-- A server starts by printing its version, and an offline engine by printing its settings. Parallel engines repeat
-- both, so such a line is a new start only if the last engine had got further. A death counts as the last phase.
starts as (
    select
        *,
        lag(if(is_death, phase_no('engine_serving'), phase_no) ignore nulls) over so_far as phase_before,
        lag(if(means = 'traceback' or is_death, 'failure', if(phase_no is null, null, means)) ignore nulls)
            over so_far as step_before,
        case
            when coalesce(means, '') <> 'engine_starting' then false
            when rule = 'vllm_engine_config' then coalesce(phase_before >= phase_no('engine_warming'), true)
            else coalesce(step_before, '') <> 'engine_starting'
        end as is_start
    from matches
    window so_far as (partition by stream order by position)
),

numbered as (
    select
        *,
        -- Counted from the end, so that a stream with no opening lines (stderr) lines up with the last engine.
        count_if(is_start) over (partition by stream)
        - count_if(is_start) over (partition by stream order by position) as engines_after
    from starts
),

-- A server that overwrites a longer log leaves the end of the old one behind. Lines that show serving after a failed
-- start are such a leftover.
start_failures as (
    select
        *,
        bool_or(
            is_death and means <> 'engine_died' and coalesce(phase_before, 0) < phase_no('engine_ready')
        ) over so_far is true as is_after_failure
    from numbered
    window so_far as (partition by stream, engines_after order by position)
),

leftovers as (
    select
        *,
        bool_or(is_after_failure and has_engine_logger and phase_no >= phase_no('engine_ready')) over so_far is true
            as is_leftover
    from start_failures
    window so_far as (partition by stream, engines_after order by position)
)

select
    * exclude (phase_before, step_before, latest_time, last_stamp, has_engine_logger),
    case when last_stamp is not null then list_max([
        moment for moment in [try_cast((year(latest_time) - back) || '-' || last_stamp as timestamp) for back in [0, 1]]
        if moment <= latest_time
    ]) end as last_time,
    case when stamp = last_stamp then last_time else written_time(extra ->> 'at') end as own_time,
    means in ('job_stop', 'step_stop', 'stop_signal', 'engine_stop') as is_stop,
    arg_max({ 'means': means, 'work': work_before }, position) filter (where is_stop) over earlier as last_stop,
    bool_or(is_stop) over later is true as has_later_stop,
    bool_or(means = 'engine_ready') over later is true as has_later_ready
from leftovers
window
    earlier as (
        partition by stream, engines_after, is_leftover order by position
        rows between unbounded preceding and 1 preceding
    ),
    later as (
        partition by stream, engines_after, is_leftover order by position desc
        rows between unbounded preceding and 1 preceding
    )
