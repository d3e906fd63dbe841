-- One row is the finding from a stop with no error before it.
-- For an engine that had become ready, that is the normal end. For anything else, it is death by a signal.
-- Reads: output_stops, runs, output_engines, error_findings, output_batches, tool_findings
-- Empty without: output_stops
with ranked_errors as (
    select run from error_findings
    where standing not in ('side', 'consequence')
)

select
    stops.run,
    if(engines.is_ready, 'success', 'signal') as cause,
    stops.rule,
    if(engines.is_ready, 'finished', 'signalled') as standing,
    'likely' as confidence,
    stops.file_id,
    stops.line_no,
    stops.message as text,
    case
        when not engines.is_ready then 'engine_stopped_before_ready'
        when engines.is_ready and stops.means = 'stop_signal' then 'engine_interrupted'
    end as phrase,
    rules.summary,
    json_object('message', stops.message) as fields,
    if(engines.is_ready, null, rules.advice) as advice
from output_stops as stops
inner join runs on stops.run = runs.run
inner join knowledge.rules as rules on stops.rule = rules.name
left join output_engines as engines on stops.run = engines.run and engines.is_last
anti join ranked_errors on stops.run = ranked_errors.run
anti join output_batches on stops.run = output_batches.run
-- If llm-inference gave up on the job, it sent the signal, and its event is the finding.
anti join tool_findings on stops.run = tool_findings.run and tool_findings.standing <> 'side'
where
    (runs.outcome = 'open' or (runs.outcome = 'failed' and engines.is_ready is not true))
    and (
        (stops.means = 'stop_signal' and stops.work_after <= 1)
        or (stops.means in ('engine_stop', 'engine_finished') and engines.run is not null)
        or (stops.rule = 'server_closed' and engines.is_ready and not engines.has_death)
    )
qualify row_number() over (partition by stops.run order by stops.line_no, stops.message) = 1
