-- One row is one error worth showing: a run's root, and the first error of each other cause.
-- `summary` is a template, for `fields` to fill.
-- Reads: output_roots, hidden_errors, failed_ranks, error_blocks, suspect_findings, run_output
-- Empty without: error_blocks
with roots as (
    select * from output_roots
    -- The words before a wrapper say more than it does.
    anti join suspect_findings using (run)
    where standing is not null
    union all by name
    from hidden_errors
),

others as (
    select
        errors.*,
        if(errors.is_after_stop or (errors.is_closing and roots.run is not null), 'consequence', 'side') as standing,
        false as is_doubtful
    from error_blocks as errors
    left join roots on errors.run = roots.run
    where
        not errors.is_harmless
        and errors.cause is distinct from roots.cause
        and errors.rule is distinct from roots.rule
        and (
            errors.kind = 'peer' or (errors.kind = 'error' and errors.is_specific)
            or (errors.kind in ('signal', 'abort') and not errors.is_after_stop)
        )
        -- Errors that a healthy job prints while it shuts down are not reported.
        and not (errors.is_after_stop and errors.outcome in ('completed', 'open'))
    qualify row_number() over (partition by errors.run, errors.cause order by errors.line_no, errors.message) = 1
),

errors as (
    from roots
    union all by name
    from others
),

-- A heading says nothing without the first line under it.
headed as (
    select
        errors.run,
        errors.file_id,
        errors.position,
        arg_min(trim(below.message, ' *!#%|' || chr(9)), below.position) as message,
        arg_min_null(rules.cause, below.position) as cause
    from run_output as below
    inner join errors
        on
            below.run = errors.run and below.file_id = errors.file_id
            and below.position between errors.position + 1 and errors.position + 3
    left join knowledge.rules on coalesce(below.rule, below.aside) = rules.name
    where
        (ends_with(errors.message, ':') or list_contains(errors.traits, 'is_heading'))
        and list_contains(rules.traits, 'is_noise') is not true
        and coalesce(rules.means, 'aside') in ('aside', 'suspect', 'complaint', 'exception')
    group by all
),

phrased as (
    select
        errors.* replace (if(errors.cause = 'app_error', coalesce(headed.cause, errors.cause), errors.cause) as cause),
        rules.owner,
        rules.confidence as rule_confidence,
        rules.summary as rule_summary,
        if(errors.is_engine_failure, coalesce(rules.engine_advice, rules.advice), rules.advice) as rule_advice,
        failed_ranks.node,
        failed_ranks.ranks || coalesce(' (' || failed_ranks.node || ')', '') as rank_no,
        json_merge_patch(json_object(
            'message', quotable(concat_ws(' ', errors.message, headed.message)),
            'signal', errors.signal_name || ' (' || errors.signal_description || ')',
            'failed_command', left(errors.detail, 80),
            'failed_rank', rank_no,
            'failed_node', failed_ranks.node
        ), errors.fields) as words,
        case
            when errors.is_engine_failure and not rules.is_of_engine
                then if(errors.engine_is_ready, 'after_engine_died', 'after_engine_not_started')
            when failed_ranks.is_silent then null
            when errors.standing = 'doomed' and not errors.is_engine_failure
                then if(rank_no is null, 'after_hang', 'after_hang_on_rank')
            when errors.standing = 'fatal' and rank_no is not null then 'after_first_rank'
            when failed_ranks.node is null then null
            when errors.kind = 'peer' then 'after_lost_node'
            when coalesce(failed_ranks.node_count > 1, errors.cause = 'gpu_fault' or errors.means = 'child_signal')
                then 'after_node'
        end as opening_phrase,
        -- These two phrases replace the rule's own words.
        case
            when failed_ranks.is_silent then if(contains(failed_ranks.ranks, '-'), 'silent_ranks', 'silent_rank')
            when rules.cause is null and errors.signal is null then 'died_of_unknown_signal'
            when rules.summary is null then if(errors.detail is null, 'process_died', 'command_died')
        end as summary_phrase,
        case
            when failed_ranks.is_silent then 'advice_for_silent_rank'
            when errors.is_engine_failure and errors.cause = 'gpu_oom' and errors.means <> 'engine_error'
                then if(errors.engine_is_ready, 'advice_for_memory_peak', 'advice_for_memory_at_start')
        end as advice_phrase
    from errors
    inner join knowledge.rules on errors.rule = rules.name
    left join failed_ranks on errors.run = failed_ranks.run and errors.standing not in ('side', 'consequence')
    left join headed
        on errors.run = headed.run and errors.file_id = headed.file_id and errors.position = headed.position
    -- srun's own lines have their findings elsewhere.
    where errors.means <> 'task_signal'
),

worded as (
    select
        phrased.*,
        openings.text as opening,
        coalesce(summaries.text, phrased.rule_summary) as sentence,
        nullif(coalesce(advices.text, phrased.rule_advice), '') as advice
    from phrased
    left join knowledge.phrases as openings on phrased.opening_phrase = openings.name
    left join knowledge.phrases as summaries on phrased.summary_phrase = summaries.name
    left join knowledge.phrases as advices on phrased.advice_phrase = advices.name
)

select
    run,
    cause,
    rule,
    standing,
    if(is_doubtful, 'possible', coalesce(rule_confidence, 'likely')) as confidence,
    owner,
    node,
    file_id,
    line_no,
    concat_ws(' ', process, message) as text,
    words as fields,
    case
        when opening is null then sentence
        when list_contains(traits, 'speaks_for_itself') then opening || '{message}'
        -- A word in capitals, such as NCCL, keeps its first letter.
        else opening || if(sentence[2] = lower(sentence[2]), lower(sentence[1]), sentence[1]) || sentence[2:]
    end as summary,
    fill(advice, words) as advice
from worded
