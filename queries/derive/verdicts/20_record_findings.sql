-- What the records' states and reasons say.
-- Given: run_records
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
        else cancellation_summary(
            records.cancelled_by, records.cancelled_by in (records.owner_uid::varchar, records.owner_name)
        )
    end as summary
from telling_records as records
inner join knowledge.rules on 'state_' || lower(records.state) = rules.name
where records.ended_before_clean_up is not true;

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
