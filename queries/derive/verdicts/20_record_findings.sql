-- What the records' states and reasons say.
create or replace temp view telling_records as
select
    run_records.*,
    runs.outcome,
    runs.ended_before_clean_up,
    runs.is_started,
    runs.uid as owner_uid,
    runs.user_name as owner_name,
    runs.pending_reason,
    concat_ws(
        ' ',
        run_records.job_id,
        run_records.state,
        'by ' || run_records.cancelled_by,
        'ExitCode=' || run_records.exit_status,
        if(run_records.never_started, 'Reason=' || run_records.reason, null), 'FailedNode=' || run_records.failed_node
    ) as text
from run_records
inner join runs using (run)
where runs.outcome != 'completed';

insert into proposals by name
select
    records.run,
    rules.cause,
    rules.name as rule,
    rules.standing,
    records.source,
    records.file_id,
    records.line_no,
    records.end_time as time,
    records.text,
    -- Root can be slurmd itself, after a failed prolog or a memory limit.
    if(records.cancelled_by not in ('0', 'root'), 'certain', rules.confidence) as confidence,
    case
        when rules.cause != 'cancelled' or records.cancelled_by is null then rules.owner
        when records.cancelled_by in (records.owner_uid::varchar, records.owner_name) then 'user'
        when records.cancelled_by in ('0', 'root') then 'policy'
        when try_cast(records.cancelled_by as bigint) != records.owner_uid then 'policy'
    end as owner,
    case
        when
            rules.cause = 'node_failure' and records.failed_node is not null
            then 'Node ' || records.failed_node || ' failed under it.'
        when rules.cause != 'cancelled' or records.cancelled_by is null then rules.summary
        when records.cancelled_by in (records.owner_uid::varchar, records.owner_name) then 'Its owner cancelled it.'
        when
            records.cancelled_by in ('0', 'root')
            then 'It was cancelled by root: an administrator, or a tool that runs as root.'
        else 'It was cancelled by user ' || records.cancelled_by || '.'
    end as summary
from telling_records as records
inner join knowledge.rules on 'state_' || lower(records.state) = rules.name
where records.ended_before_clean_up is not true;

insert into proposals by name
select
    marks.run,
    rules.cause,
    marks.rule,
    rules.standing,
    'likely' as confidence,
    rules.summary,
    marks.source,
    marks.file_id,
    marks.line_no,
    marks.text
from marks
inner join knowledge.rules on 'state_' || lower(marks.detail) = rules.name
where marks.sign = 'job_state';

insert into proposals by name
with readings as (
    select
        *,
        case
            when
                starts_with(reason, 'DependencyNever') and (phase = 'ended' or reason = pending_reason)
                then 'dependency_failed'
            when
                reason = pending_reason
                and regexp_matches(reason, '^(launch fail|user env retrieval fail|JobLaunchFail)')
                then 'held_after_launch_failure'
            when state = 'FAILED' then 'refused_with_an_id'
        end as rule
    from telling_records
    where not is_started
)

select
    readings.run,
    rules.cause,
    readings.rule,
    rules.standing,
    rules.confidence,
    rules.summary,
    rules.advice,
    readings.source,
    readings.file_id,
    readings.line_no,
    readings.text
from readings
inner join knowledge.rules on readings.rule = rules.name;

-- A step's row can show what the job's own row hides.
insert into proposals by name
select
    run_steps.run,
    run_steps.source,
    run_steps.file_id,
    run_steps.line_no,
    run_steps.end_time as time,
    concat_ws(' ', run_steps.job_id || '.' || run_steps.step, run_steps.state, 'ExitCode=' || run_steps.exit_status)
        as text,
    if(run_steps.state = 'TIMEOUT', 'timeout', 'oom') as cause,
    if(cause = 'oom', 'step_out_of_memory', 'step_timed_out') as rule,
    case
        when try_cast(run_steps.step as integer) < recoveries.last_good_step then 'side'
        when cause = 'timeout' then 'step_stopped'
        when run_steps.step = 'extern' and runs.outcome = 'stopped' then 'side'
        when run_steps.step != 'batch' and runs.exit_code between 2 and 124 then 'side'
        else 'memory_kill'
    end as standing,
    if(runs.outcome = 'failed' and run_steps.step != 'extern', 'certain', 'likely') as confidence,
    if(
        cause = 'oom',
        'It ran out of memory, and the kernel killed a process of step ' || run_steps.step || '.',
        'Step ' || run_steps.step || ' ran into its own time limit.'
    ) as summary
from run_steps
inner join runs using (run)
left join recoveries using (run)
where run_steps.state in ('OUT_OF_MEMORY', 'TIMEOUT');

-- The components of a heterogeneous job share one script, which fails when any of them runs out of memory.
insert into proposals by name
select proposals.* replace (failed.run as run, 'likely' as confidence)
from proposals
inner join runs as component using (run)
inner join runs as failed on component.parent_id = failed.parent_id and component.attempt = failed.attempt
where
    proposals.standing = 'memory_kill' and contains(component.job_id, '+')
    and failed.outcome = 'failed' and failed.run != component.run and failed.reuse = component.reuse;

-- A requeue that nothing else explains was asked for.
insert into proposals by name
with requeues as (
    select
        run,
        rule,
        source,
        file_id,
        line_no,
        time,
        text
    from marks
    where sign = 'requeue'
    union all
    select
        run,
        'state_requeued',
        source,
        file_id,
        line_no,
        end_time,
        text
    from telling_records
    where state = 'REQUEUED'
)

select
    requeues.*,
    'cancelled' as cause,
    'stopped' as standing,
    'possible' as confidence,
    'unknown' as owner,
    'It was stopped and put back into the queue, as scontrol requeue does.' as summary,
    'It runs again by itself unless it is held. If the requeue was not meant, ask the administrators.' as advice
from requeues
inner join runs using (run)
where runs.state = 'REQUEUED' and not runs.is_unkillable and coalesce(runs.exit_code, 0) in (0, 137, 143);
