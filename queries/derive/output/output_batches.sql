-- One row is the results of one run, in sum.
-- Reads: result_lines, run_requests
-- Empty without: result_lines
with file_ends as (
    select
        run,
        file_id,
        arg_max_null(outcome, line_no) is null as is_cut_off,
        arg_max(outcome, line_no) = 'unreachable' as ends_unreachable
    from result_lines
    group by all
),

by_outcome as (
    select
        run,
        outcome,
        count(*) as requests,
        min({ 'line_no': line_no, 'file_id': file_id, 'code': http_code, 'error': error }) as example
    from run_requests
    group by all
),

totals as (
    select
        run,
        sum(requests)::bigint as requests,
        coalesce(sum(requests) filter (where outcome <> 'ok'), 0)::bigint as failures,
        max({ 'failed': outcome <> 'ok', 'requests': requests, 'outcome': outcome, 'example': example }) as commonest
    from by_outcome
    group by run
)

select
    totals.*,
    bool_or(file_ends.is_cut_off) as is_cut_off,
    bool_or(file_ends.ends_unreachable) and totals.failures > 0 as ends_unreachable
from totals
inner join file_ends on totals.run = file_ends.run
group by totals.run, totals.requests, totals.failures, totals.commonest
