-- One row of `proposals` is a finding that some rule puts forward. The ranking chooses among them.
create or replace temp table proposals (
    run bigint,
    cause varchar,
    rule varchar,
    standing varchar,
    confidence varchar,
    owner varchar,
    source varchar,
    file_id integer,
    line_no bigint,
    time timestamp,
    text varchar,
    summary varchar,
    advice varchar
);

-- One row is a run whose steps went on after one of them had failed, with the number of the last that did well.
create or replace temp table recoveries as
select
    run,
    max(try_cast(step as integer)) as last_good_step
from status_claims
where
    exit_code = 0 and means in (
        'record', 'wait_status') and run in (
        select runs.run from runs
        where runs.outcome != 'completed'
    )
group by run;

-- What the schedulers' and the kernel's lines say outright.
insert into proposals by name
with lines as (
    select
        marks.*,
        rules.cause,
        rules.standing as usual_standing,
        rules.confidence,
        rules.owner,
        rules.summary,
        if(contains(rules.summary, '{'), line_fields(marks), null) as fields,
        rules.advice,
        runs.outcome,
        runs.exit_code,
        runs.is_started,
        runs.is_submitted,
        runs.ended_before_clean_up,
        try_cast(marks.step as integer) is not null as is_of_step,
        coalesce(try_cast(marks.step as integer) < recoveries.last_good_step, false) as is_outlived,
        case runs.outcome
            when 'open' then coalesce(marks.plain_after <= 3, false)
            else coalesce(marks.plain_after <= 30, true)
        end as is_closing
    from marks
    inner join knowledge.rules on marks.rule = rules.name
    inner join runs using (run)
    left join recoveries using (run)
    where rules.cause is not null and marks.means not in ('process_signal', 'script_exit', 'job_state')
)

select
    run,
    cause,
    rule,
    owner,
    source,
    file_id,
    line_no,
    time,
    text,
    case
        when usual_standing = 'never_ran' and is_of_step then if(is_closing and not is_outlived, 'step_stopped', 'side')
        when step = 'extern' and usual_standing = 'memory_kill' and outcome = 'stopped' then 'side'
        when usual_standing = 'step_stopped' and (is_outlived or not is_closing) then 'side'
        when
            usual_standing = 'memory_kill' and means != 'end' and (step is distinct from 'batch')
            and (is_outlived or exit_code between 2 and 124 or (outcome = 'open' and plain_after > 20)) then 'side'
        else usual_standing
    end as standing,
    -- A kill for memory is certain; that it is why the job ended is not, unless the job then failed.
    case
        when usual_standing = 'memory_kill' and outcome != 'failed' then 'likely'
        -- Output that goes on after an eviction may be a later run's.
        when usual_standing = 'evicted' and plain_after > 0 then 'likely'
        else confidence
    end as confidence,
    if(fields is null, summary, fill(summary, fields)) as summary,
    advice
from lines
-- Another partition may have taken the job, and a running job may itself call sbatch.
where
    not (cause = 'submit_rejected' and (is_started or (is_submitted and means != 'refusal')))
    and not (rule = 'slurm_allocation_withdrawn' and is_started)
    and not (rule = 'slurm_memory_touched' and outcome in ('completed', 'stopped'));

create or replace temp macro cancellation_summary(canceller, is_owner) as case
    when is_owner then 'Its owner cancelled it.'
    when canceller in ('0', 'root') then 'It was cancelled by root: an administrator, or a tool that runs as root.'
    else 'It was cancelled by ' || if(try_cast(canceller as bigint) is null, 'user ', 'uid ') || canceller || '.'
end;

insert into proposals by name
select
    run,
    'cancelled' as cause,
    rule,
    'stopped' as standing,
    source,
    file_id,
    line_no,
    time,
    text,
    if(is_confirmed, 'certain', 'likely') as confidence,
    if(uid = coalesce(owner_uid, nullif(uid, 0)) or uid is null, 'user', 'policy') as owner,
    coalesce(cancellation_summary(uid::varchar, uid = owner_uid), 'It was cancelled.') as summary
from cancellations;

insert into proposals by name
select
    status_claims.run,
    rules.cause,
    status_claims.rule,
    rules.standing,
    rules.confidence,
    rules.summary,
    status_claims.source,
    status_claims.file_id,
    status_claims.line_no,
    status_claims.time,
    status_claims.text
from status_claims
inner join knowledge.rules on rules.name = 'job_unkillable'
where status_claims.is_unkillable;

-- Some releases log a failed prolog for the node alone. Its job is cancelled or requeued in the same moment.
insert into proposals by name
select
    runs.run,
    rules.cause,
    log_lines.rule,
    rules.standing,
    'likely' as confidence,
    rules.summary,
    rules.advice,
    log_lines.source,
    log_lines.file_id,
    log_lines.line_no,
    log_lines.time,
    log_lines.message as text
from facts.log_lines
inner join runs on runs.end_time between log_lines.time - interval 2 seconds and log_lines.time + interval 2 seconds
inner join knowledge.rules on rules.name = 'prolog_launch_failure'
where
    log_lines.rule = 'node_prolog_failed' and log_lines.cluster_id = getvariable('cluster_id')
    and runs.state in ('CANCELLED', 'REQUEUED') and runs.elapsed_seconds < 600
    and list_has_any(expand_hosts(runs.nodes), expand_hosts(log_lines.hosts));
