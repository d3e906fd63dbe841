-- One row is the finding from one event of llm-inference.
-- Reads: reported_events, error_findings, output_engines, output_batches
-- Empty without: reported_events
with ranked_errors as (
    select run from error_findings
    where standing not in ('side', 'consequence')
)

select
    events.run,
    events.cause,
    'tool_event' as rule,
    -- One file often holds several tries. An event is no cause if other evidence shows that a later try got further.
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
    case
        when engines.furthest_phase_no = phase_no('engine_loading') and engines.shards is not null
            then if(events.meaning is null, 'tool_event_while_loading', 'known_tool_event_while_loading')
        else if(events.meaning is null, 'tool_event', 'known_tool_event')
    end as phrase,
    json_object('event', events.event, 'meaning', events.meaning, 'shard', engines.shards) as fields,
    events.advice
from reported_events as events
left join ranked_errors on events.run = ranked_errors.run
left join output_engines as engines on events.run = engines.run and engines.is_last
left join output_batches as batches on events.run = batches.run
