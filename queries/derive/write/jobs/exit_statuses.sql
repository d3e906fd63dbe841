-- One row is one source's exit status, with any 128 that sacct took off put back.
-- Reads: status_claims, runs
-- Empty without: status_claims
insert into derived.exit_statuses by name
with claims as (
    select
        status_claims.*,
        runs.job_key,
        runs.job_id,
        runs.attempt,
        if(is_whole, status_claims.exit_code, restored_code(status_claims.exit_code, runs.exit_code)) as true_code
    from status_claims
    inner join runs using (run)
    where status_claims.raw is not null and status_claims.means != 'step_end'
)

select
    job_key,
    job_id,
    attempt,
    step,
    source,
    raw,
    file_id,
    line_no,
    true_code as exit_code,
    real_signal(true_code, signal) as signal
from claims;
