-- One row is what the exit status of a run's script says by itself.
-- Reads: endings, runs
-- Empty without: endings
select
    endings.run,
    endings.claim.source,
    endings.claim.file_id,
    endings.claim.line_no,
    endings.claim.time,
    endings.claim.text,
    inferences.name as rule,
    inferences.owner,
    inferences.advice,
    coalesce(inferences.cause, status_cause(runs.exit_code, signals.cause)) as cause,
    case
        when inferences.standing is not null then inferences.standing
        when signals.cause = 'launch_failure' then 'never_ran'
        when signals.cause = 'oom' then 'memory_kill'
        else 'clean_up'
    end as standing,
    case
        when inferences.confidence is not null then inferences.confidence
        when endings.is_ambiguous and endings.lost_128 in ('usually', 'sometimes') then 'possible'
        when endings.claim.signal is not null and signals.name in ('SIGILL', 'SIGFPE', 'SIGSEGV') then 'certain'
        else 'likely'
    end as confidence,
    coalesce(inferences.summary, if(not signals.is_real, signals.meaning, null)) as summary,
    if(inferences.name = 'exit_status', status_phrase(runs.exit_code, signals.name), null) as phrase,
    json_object('subject', phrase('the_script'), 'code', runs.exit_code, 'signal', signals.name) as fields
from endings
inner join runs using (run)
left join knowledge.signals on coalesce(runs.signal, endings.claim.signal) = signals.number
inner join knowledge.inferences
    on inferences.name = case
        -- --signal warns a job shortly before its limit, and a script that does not trap the warning dies of it.
        when endings.is_near_limit and signals.name in ('SIGUSR1', 'SIGUSR2', 'SIGXCPU') then 'warned_of_time_limit'
        when signals.name = 'no_output_file' then 'output_unopenable_status'
        when not signals.is_real then 'slurm_error_status'
        else 'exit_status'
    end
where runs.outcome != 'completed' and (runs.exit_code != 0 or signals.number is not null)
