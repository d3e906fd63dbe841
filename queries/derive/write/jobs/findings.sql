-- One row is a proposal that is worth keeping as evidence, with its role.
-- Reads: ranked_proposals, runs, verdicts
-- Empty without: ranked_proposals
insert into derived.findings by name
select
    runs.job_key,
    runs.job_id,
    runs.attempt,
    ranked.cause,
    ranked.rule,
    ranked.source,
    ranked.node,
    ranked.time,
    ranked.file_id,
    ranked.line_no,
    ranked.text,
    ranked.standing,
    ranked.is_chosen,
    ranked.summary,
    ranked.advice,
    case
        when ranked.may_be_root and ranked.cause in (verdicts.cause, verdicts.hidden_failure) then 'root'
        when ranked.is_hidden then 'side'
        when
            ranked.standing = 'consequence' or (ranked.may_be_root and ranked.standing != 'clean_up')
            then 'consequence'
        else 'side'
    end as role
from ranked_proposals as ranked
inner join runs using (run)
inner join verdicts using (run)
-- A bare status or a plain "cancelled" adds nothing when the root is something else.
where
    ranked.cause != 'success' and (
        ranked.cause in (verdicts.cause, verdicts.hidden_failure)
        or not (
            ranked.standing in ('suspected', 'exit_status', 'task_failed', 'step_cancelled', 'unexplained')
            or ranked.cause in ('cancelled', 'sigkill', 'signal')
        )
    );
