-- One row is how a run's script ended: the most trusted claim, and the exit code with any 128 put back.
-- Reads: status_claims, run_facts
-- Empty without: status_claims
with choices as (
    select
        run,
        -- Prefer a real exit code or signal to Slurm's placeholders, such as 0:125 for out of memory.
        arg_min(rowid, trust::double + if(signal > 31, 100, 0)) as row_id,
        min(if(source != 'job_output' and means != 'record', time, null)) as end_time,
        bool_or(means in ('exit_status', 'signal_status') and trust = 1) as is_logged_by_controller
    from status_claims
    where is_of_job and coalesce(exit_code, signal) is not null
    group by run
),

best as (
    select
        choices.* exclude (row_id),
        struct_pack(
            claims.exit_code,
            claims.signal,
            claims.is_whole,
            claims.source,
            claims.file_id,
            claims.line_no,
            claims.time,
            claims.text
        ) as claim
    from status_claims as claims
    inner join choices on claims.rowid = choices.row_id
),

-- Up to 25.05 sacct takes 128 off a code of 128 or more. Steps, srun and the shell can tell which was meant.
hints as (
    select
        best.run,
        bool_or(other.is_whole and other.exit_code = best.claim.exit_code) as is_as_written,
        bool_or(other.signal = best.claim.exit_code or other.exit_code = best.claim.exit_code + 128)
            as had_128_taken_off
    from best
    inner join status_claims as other using (run)
    where not best.claim.is_whole and not other.is_of_job
    group by best.run
)

select
    best.*,
    run_facts.limit_seconds - run_facts.recorded_seconds
    <= least(600, run_facts.limit_seconds / 10) as is_near_limit,
    not best.claim.is_whole
    and hints.is_as_written is not true
    and hints.had_128_taken_off is not true as is_ambiguous,
    exit_codes.lost_128,
    case
        when best.claim.is_whole or hints.is_as_written then 0
        when hints.had_128_taken_off or exit_codes.lost_128 in ('nearly_always', 'usually') then 128
        when exit_codes.lost_128 = 'near_limit' and is_near_limit then 128
        else 0
    end + best.claim.exit_code as exit_code
from best
inner join run_facts using (run)
left join hints using (run)
left join knowledge.exit_codes on best.claim.exit_code = exit_codes.name
