-- One row is one finding from a run's output or results.
create or replace temp table output_findings as
with ranked_errors as (
    select * from output_error_findings
    where standing not in ('side', 'consequence')
),

events as (
    select
        events.run,
        events.cause,
        'tool_event' as rule,
        -- The tool's messages are often collected over several tries, of which a later one went further.
        case
            when
                batches.requests > batches.failures
                and (events.event <> 'bash_inference_wait_timeout' or engines.has_stop or engines.has_finished)
                then 'side'
            when engines.run is not null and events.cause in ('submit_rejected', 'unknown') then 'side'
            when events.line_no < max(events.line_no) over (partition by events.run, events.file_id) then 'side'
            when ranked_errors.run is not null then if(events.standing = 'never_ran', 'side', 'consequence')
            else events.standing
        end as standing,
        case
            when events.standing = 'never_ran' then 'certain'
            when events.exit_code is null or events.cause = 'unknown' then 'possible'
            else 'likely'
        end as confidence,
        events.file_id,
        events.line_no,
        events.message as text,
        'llm-inference reported ' || events.event || coalesce(': ' || events.meaning, '')
        || coalesce(
            if(engines.furthest_phase_no = 2, '; its log ends while loading, at shard ' || engines.shards, null),
            ''
        ) || '.' as summary,
        events.advice
    from output_events as events
    left join ranked_errors on events.run = ranked_errors.run
    left join output_engines as engines on events.run = engines.run and engines.is_last
    left join output_batches as batches on events.run = batches.run
),

batches as (
    select
        batches.run,
        if(batches.failures > 0, 'requests_failed', 'success') as cause,
        if(batches.failures > 0, 'requests_failed', 'requests_finished') as rule,
        if(batches.failures > 0, 'requests', 'finished') as standing,
        'likely' as confidence,
        batches.commonest.example.file_id,
        batches.commonest.example.line_no,
        concat_ws(
            ': ', coalesce('HTTP ' || batches.commonest.example.code, batches.commonest.outcome),
            batches.commonest.example.error
        ) as text,
        case
            when batches.failures = 0 then format('Every request in the results succeeded ({:,}).', batches.requests)
            when batches.failures = batches.commonest.requests
                then format('{:,} of {:,} requests {}.', batches.failures, batches.requests, outcomes.meaning)
            else format(
                '{:,} of {:,} requests failed; {:,} of them {}.',
                batches.failures, batches.requests, batches.commonest.requests, outcomes.meaning
            )
        end as summary,
        outcomes.advice
    from output_batches as batches
    inner join knowledge.request_outcomes as outcomes on batches.commonest.outcome = outcomes.name
    inner join runs on batches.run = runs.run
    where batches.failures > 0 or (not batches.is_cut_off and runs.outcome = 'open')
),

-- A stop is a server's normal end once it has been ready, and anything else's death by a signal.
stops as (
    select
        marks.run,
        if(engines.is_ready, 'success', 'signal') as cause,
        marks.rule,
        if(engines.is_ready, 'finished', 'signalled') as standing,
        'likely' as confidence,
        marks.file_id,
        marks.line_no,
        marks.message as text,
        case
            when not engines.is_ready then 'vLLM was stopped by a signal before it was ready.'
            when engines.is_ready and marks.means = 'stop_signal' then 'The engine ran until it was interrupted.'
            else rules.summary
        end as summary,
        if(engines.is_ready, null, rules.advice) as advice
    from output_marks as marks
    inner join runs on marks.run = runs.run
    inner join knowledge.rules as rules on marks.rule = rules.name
    left join output_engines as engines on marks.run = engines.run and engines.is_last
    anti join ranked_errors on marks.run = ranked_errors.run
    anti join output_batches on marks.run = output_batches.run
    -- A wrapper that gave up is the sender.
    anti join events on marks.run = events.run and events.standing <> 'side'
    where
        marks.engines_after = 0 and not marks.is_leftover
        and (runs.outcome = 'open' or (runs.outcome = 'failed' and engines.is_ready is not true))
        and (
            (marks.means = 'stop_signal' and marks.work_after <= 1)
            or (marks.means in ('engine_stop', 'engine_finished') and engines.run is not null)
            or (marks.rule = 'server_closed' and engines.is_ready and not engines.has_death)
        )
    qualify row_number() over (partition by marks.run order by marks.line_no, marks.message) = 1
)

select * exclude (lead_in) from output_error_findings
union all by name
select * from events
where cause <> 'unknown' or standing = 'symptom'
union all by name
select * from batches
union all by name
select * from stops;
