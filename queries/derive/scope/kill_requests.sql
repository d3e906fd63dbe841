-- One row is a request to cancel that was not refused. It may name a whole array.
-- Reads: job_lines
-- Empty without: facts.log_lines
with requests_and_refusals as materialized (
    select * exclude (is_milestone) from job_lines
    where means in ('kill', 'kill_refused')
)

select request.*
from requests_and_refusals as request
anti join requests_and_refusals as refusal
    on
        refusal.means = 'kill_refused'
        and request.job = refusal.job
        and request.uid = coalesce(refusal.uid, request.uid)
        and coalesce(
            seconds_between(request.time, refusal.time) between 0 and 2,
            refusal.line_no - request.line_no between 1 and 3
        )
where request.means = 'kill'
