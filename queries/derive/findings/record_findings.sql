-- One row is a cause that a record's state gives, or its reason if the job never started.
-- Reads: run_records, runs, job_events
-- Empty without: run_records
with records as (
    select
        run_records.*,
        runs.ended_before_clean_up,
        runs.is_started,
        runs.uid as owner_uid,
        runs.pending_reason,
        run_records.cancelled_by in (runs.uid::varchar, runs.user_name) as is_by_owner,
        run_records.cancelled_by in ('0', 'root') as is_by_root,
        -- When Slurm drops a job for a dead dependency, sacct names no canceller and keeps the reason from before.
        run_records.source = 'sacct' and run_records.state = 'CANCELLED' and run_records.never_started
        and run_records.cancelled_by is null and run_records.is_state_cut is false
        and coalesce(run_records.reason = 'Dependency', run_records.dependency is not null) as is_dropped_dependent,
        concat_ws(
            ' ',
            run_records.job_id,
            run_records.state,
            'by ' || run_records.cancelled_by,
            'ExitCode=' || run_records.exit_status,
            if(run_records.never_started, 'Reason=' || run_records.reason, null),
            'FailedNode=' || run_records.failed_node
        ) as text
    from run_records
    inner join runs using (run)
    where runs.outcome != 'completed'
),

-- The controller logs a failed dependency too, so that meaning is a rule's.
meanings as (
    from knowledge.inferences
    union all by name
    from knowledge.rules
)

select
    records.run,
    inferences.cause,
    inferences.name as rule,
    inferences.standing,
    inferences.summary,
    inferences.advice,
    records.source,
    records.file_id,
    records.line_no,
    records.end_time as time,
    records.text,
    -- A cancellation by root may come from slurmd itself, after a failed prolog or at a memory limit.
    if(not records.is_by_root, 'certain', inferences.confidence) as confidence,
    case
        when inferences.cause != 'cancelled' or records.cancelled_by is null then inferences.owner
        when records.is_by_owner then 'user'
        when records.is_by_root or try_cast(records.cancelled_by as bigint) != records.owner_uid then 'policy'
    end as owner,
    case
        when inferences.cause = 'node_failure' and records.failed_node is not null then 'named_node_failed'
        when inferences.cause = 'cancelled' then cancellation_phrase(records.cancelled_by, records.is_by_owner)
    end as phrase,
    if(phrase is null, null, json_object('node', records.failed_node, 'canceller', records.cancelled_by)) as fields
from records
inner join knowledge.inferences on upper(records.state) = inferences.job_state
where
    records.ended_before_clean_up is not true
    -- Slurm books the jobs of a deleted partition as NODE_FAIL.
    and records.run not in (
        select job_events.run from job_events
        where job_events.rule = 'partition_deleted'
    )
union all by name
select
    records.run,
    meanings.cause,
    meanings.name as rule,
    meanings.standing,
    -- sacct keeps a waiting job's reason after it is over.
    if(
        records.source = 'sacct' and (records.phase = 'queued' or records.is_dropped_dependent),
        'likely',
        meanings.confidence
    ) as confidence,
    meanings.summary,
    meanings.advice,
    records.source,
    records.file_id,
    records.line_no,
    records.text
from records
inner join meanings
    on meanings.name = case
        when
            starts_with(records.reason, 'DependencyNever')
            and (records.phase = 'ended' or records.reason = records.pending_reason)
            then 'dependency_failed'
        when records.is_dropped_dependent then 'dependency_failed'
        when
            records.reason = records.pending_reason
            and regexp_matches(records.reason, '^(launch fail|user env retrieval fail|JobLaunchFail)')
            then 'held_after_launch_failure'
        when records.state = 'FAILED' then 'refused_with_an_id'
    end
where not records.is_started
