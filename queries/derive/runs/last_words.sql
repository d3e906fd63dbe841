-- One row is a run whose script left no status, with the exit code or signal that the end of its output shows.
-- Reads: status_claims, endings, run_files, run_output
-- Empty without: status_claims
-- View.
select
    run,
    arg_min(struct_pack(exit_code, signal), (signal is not distinct from 15, line_no)) as claim
from status_claims
anti join endings using (run)
where
    source = 'job_output' and ends_output(plain_after) and coalesce(exit_code, signal) is not null
    -- Scripts kill their inference server once a batch is done, so a signal there is left to derive/output.
    and not (means = 'process_signal' and run in (
        select run_files.run from run_files
        where run_files.kind = 'results'
        union all
        select run_output.run from run_output
        where run_output.means = 'engine_stop'
    ))
group by run
