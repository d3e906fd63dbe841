-- What a status says by itself.
create or replace temp macro status_cause(exit_code, signal_cause) as coalesce(
    signal_cause, if(exit_code in (126, 127), 'bad_command', 'app_error')
);

create or replace temp macro status_summary(subject, exit_code, signal_name) as case
    when signal_name is not null and exit_code is null then subject || ' was killed by ' || signal_name || '.'
    when
        signal_name is not null
        then 'A process of the job was killed by ' || signal_name || ' (exit code ' || exit_code || ').'
    when exit_code = 127 then subject || ' exited with code 127, which a shell gives for a command that it cannot find.'
    when exit_code = 126 then subject || ' exited with code 126, which a shell gives for a file that it cannot run.'
    else subject || ' exited with code ' || exit_code || '.'
end;

insert into proposals by name
select
    endings.run,
    endings.claim.source,
    endings.claim.file_id,
    endings.claim.line_no,
    endings.claim.time,
    endings.claim.text,
    coalesce(rules.name, if(not signals.is_real, 'slurm_error_status', 'exit_status')) as rule,
    coalesce(rules.cause, status_cause(runs.exit_code, signals.cause)) as cause,
    case
        when rules.standing is not null then rules.standing
        when signals.is_real is not false then 'exit_status'
        when signals.cause = 'launch_failure' then 'never_ran'
        when signals.cause = 'oom' then 'memory_kill'
        else 'clean_up'
    end as standing,
    case
        when endings.is_ambiguous and endings.claim.exit_code in (4, 6, 7, 8, 15, 126, 127) then 'possible'
        when endings.claim.signal in (4, 8, 11) then 'certain'
        else 'likely'
    end as confidence,
    rules.owner,
    rules.advice,
    coalesce(
        rules.summary,
        if(not signals.is_real, signals.meaning, status_summary('Its script', runs.exit_code, signals.name))
    ) as summary
from endings
inner join runs using (run)
left join knowledge.signals on coalesce(runs.signal, endings.claim.signal) = signals.number
left join knowledge.rules
    on rules.name = case
        -- --signal warns a job shortly before its limit, and a script that does not trap the warning dies of it.
        when endings.is_near_limit and runs.signal in (10, 12, 24) then 'warned_of_time_limit'
        when signals.number = 53 then 'output_unopenable_status'
    end
where runs.outcome != 'completed' and (runs.exit_code != 0 or signals.number is not null);

-- The first task to fail by itself says more than the status that srun and the script made of it.
insert into proposals by name
with tasks as (
    select
        status_claims.*,
        runs.outcome,
        runs.exit_code as job_code,
        endings.run is not null as has_own_status,
        real_signal(status_claims.exit_code, status_claims.signal) as task_signal
    from status_claims
    inner join runs using (run)
    left join endings using (run)
    left join recoveries using (run)
    where
        runs.outcome in ('failed', 'open') and not status_claims.is_of_job and status_claims.means != 'process_signal'
        and (status_claims.exit_code != 0 or status_claims.signal <= 31)
        and coalesce(try_cast(status_claims.step as integer) > recoveries.last_good_step, true)
)

select
    tasks.run,
    tasks.rule,
    tasks.source,
    tasks.file_id,
    tasks.line_no,
    tasks.time,
    tasks.text,
    status_cause(tasks.exit_code, signals.cause) as cause,
    -- SIGTERM is how the other tasks are cleared away, and SIGABRT how they give up on a dead peer.
    case tasks.signal
        when 15 then 'unexplained' when 6 then 'task_failed' else if(tasks.signal is null, 'task_failed', 'signalled')
    end as standing,
    if(tasks.is_whole, 'likely', 'possible') as confidence,
    status_summary(concat('A task', ' on ' || tasks.hosts), tasks.exit_code, signals.name) as summary
from tasks
left join knowledge.signals on tasks.task_signal = signals.number
where
    case
        when not tasks.has_own_status and tasks.outcome = 'open' then tasks.plain_after <= 3
        when
            tasks.exit_code is not null and not tasks.is_whole
            then tasks.job_code in (137, 143) and tasks.exit_code not in (9, 15)
        else
            coalesce(tasks.job_code in (tasks.exit_code, 128 + tasks.signal), true)
            or (tasks.job_code in (1, 137, 143) and coalesce(tasks.plain_after <= 3, tasks.job_code != 1))
    end
qualify row_number() over (
    partition by tasks.run
    order by
        standing = 'unexplained',
        tasks.source != 'job_output',
        tasks.means in ('record', 'wait_status'),
        tasks.time,
        tasks.line_no
) = 1;
