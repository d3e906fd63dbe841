-- One row is one line of a run's results, with its outcome. A line that could not be read has none.
create or replace temp view output_requests as
select
    run_files.run,
    results.file_id,
    results.line_no,
    results.request_id,
    results.http_code,
    results.error,
    case
        when results.failed is null then null
        when not results.failed then 'ok'
        when results.http_code = 0 then 'unreachable'
        when results.http_code in (401, 403) then 'auth'
        when results.http_code = 429 then 'rate_limited'
        when worded.name in ('context_length', 'model_not_found') then worded.name
        when results.http_code = 404 and results.error is null then 'model_not_found'
        when results.http_code between 400 and 499 and results.http_code <> 408 then 'bad_request'
        when results.http_code >= 500 then 'server_error'
        -- A stream that fails keeps status 200, and a batch row may have no status at all.
        else coalesce(worded.name, case when results.http_code is null then 'unreachable' else 'server_error' end)
    end as outcome
from run_files
inner join facts.requests as results on run_files.file_id = results.file_id
left join knowledge.request_outcomes as worded on results.rule = worded.rule
where run_files.kind = 'results';
