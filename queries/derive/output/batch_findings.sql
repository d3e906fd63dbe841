-- One row is the finding from a run's results: some requests failed, or all succeeded and no source records an end.
-- Reads: output_batches, runs
-- Empty without: output_batches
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
    case batches.failures
        when 0 then 'all_requests_succeeded'
        when batches.commonest.requests then 'requests_failed_alike'
        else 'requests_failed_in_several_ways'
    end as phrase,
    json_object(
        'requests', format('{:,}', batches.requests), 'failures', format('{:,}', batches.failures),
        'commonest', format('{:,}', batches.commonest.requests), 'meaning', outcomes.meaning
    ) as fields,
    outcomes.advice
from output_batches as batches
inner join knowledge.request_outcomes as outcomes on batches.commonest.outcome = outcomes.name
inner join runs on batches.run = runs.run
where batches.failures > 0 or (not batches.is_cut_off and runs.outcome = 'open')
