-- One row is one line of a run's results, with its outcome. A line that could not be read has none.
-- Reads: result_files, facts.requests
-- Empty without: result_files
-- View.
select
    result_files.run,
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
        when recognised.name in ('context_length', 'model_not_found') then recognised.name
        when results.http_code = 404 and results.error is null then 'model_not_found'
        when results.http_code between 400 and 499 and results.http_code <> 408 then 'bad_request'
        when results.http_code >= 500 then 'server_error'
        -- A stream that fails keeps status 200, and a batch row may have no status at all.
        else coalesce(recognised.name, case when results.http_code is null then 'unreachable' else 'server_error' end)
    end as outcome
from facts.requests as results
inner join result_files on result_files.file_id = results.file_id
left join knowledge.request_outcomes as recognised on results.rule = recognised.rule
