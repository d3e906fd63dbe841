-- One row is the results of one run, in sum.
create or replace temp table output_batches as
with result_files as (
    select
        output_requests.run,
        output_requests.file_id,
        arg_max_null(output_requests.outcome, output_requests.line_no) is null as is_cut_off,
        arg_max(output_requests.outcome, output_requests.line_no) = 'unreachable' as ends_unreachable
    from output_requests
    group by all
),

by_outcome as (
    select
        result_files.run,
        requests.outcome,
        count(*) as requests,
        min({
            'line_no': requests.line_no, 'file_id': files.file_id, 'code': requests.http_code, 'error': requests.error
        }) as example
    from result_files
    inner join runs on result_files.run = runs.run
    inner join facts.files as files on result_files.file_id = files.file_id
    inner join requests on runs.job_key = requests.job_key and files.path = requests.path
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
    bool_or(result_files.is_cut_off) as is_cut_off,
    bool_or(result_files.ends_unreachable) and totals.failures > 0 as ends_unreachable
from totals
inner join result_files on totals.run = result_files.run
group by totals.run, totals.requests, totals.failures, totals.commonest;
