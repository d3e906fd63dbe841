-- One row is one error worth showing: a run's root, and the first error of each other cause.
create or replace temp table output_error_findings as
with roots as (
    select * from output_roots
    where standing is not null
),

others as (
    select
        errors.*,
        if(errors.is_after_stop or (errors.is_closing and roots.run is not null), 'consequence', 'side') as standing,
        false as is_doubtful
    from output_bursts as errors
    left join roots on errors.run = roots.run
    where
        not errors.is_harmless
        and errors.cause is distinct from roots.cause
        and errors.rule is distinct from roots.rule
        and (
            errors.kind = 'peer' or (errors.kind = 'error' and errors.is_specific)
            or (errors.kind in ('signal', 'abort') and not errors.is_after_stop)
        )
        -- What a healthy job prints while it is shut down is nothing to report.
        and not (errors.is_after_stop and errors.outcome in ('completed', 'open'))
    qualify row_number() over (partition by errors.run, errors.cause order by errors.line_no, errors.message) = 1
),

errors as (
    select * from roots
    union all by name
    select * from others
),

-- Figures that the advice needs and the line does not give.
worded as (
    select
        *,
        json_merge_patch(fields, json_object(
            'message', if(length(message) > 200, left(trim(message), 199) || '…', trim(message)),
            'signal', signal_name || ' (' || signal_description || ')'
        )) as words,
        nullif(regexp_extract(process, '\[rank([0-9]+)\]', 1), '') as rank_no
    from errors
    -- srun's own lines have their findings elsewhere.
    where means <> 'task_signal'
),

filled as (
    select
        worded.*,
        rules.owner,
        rules.confidence as rule_confidence,
        coalesce(
            if(rules.cause is null and worded.signal is null, null, fill(rules.summary, worded.words)),
            format(
                '{} died of {} ({}).',
                case
                    when worded.means = 'engine_signal' then 'A process of the vLLM engine'
                    when worded.rule = 'loader_killed' then 'A DataLoader worker'
                    when worded.rule like '%rank_signalled' then 'A rank'
                    when worded.detail is not null then 'The command `' || left(worded.detail, 80) || '`'
                    else 'A process of the job'
                end,
                worded.signal_name, worded.signal_description
            ),
            'A process of the job died of a signal.'
        ) as told,
        fill(rules.advice, worded.words) as rule_advice
    from worded
    inner join knowledge.rules as rules on worded.rule = rules.name
)

select
    run,
    cause,
    rule,
    standing,
    if(is_doubtful, 'possible', coalesce(rule_confidence, 'likely')) as confidence,
    owner,
    file_id,
    line_no,
    concat_ws(' ', process, message) as text,
    case
        when is_engine_failure and means not like 'engine%'
            then if(engine_is_ready, 'The vLLM engine died while serving: ', 'vLLM did not start: ')
        when standing = 'doomed' and not is_engine_failure
            then 'The job hung until it was stopped, after an error' || coalesce(' on rank ' || rank_no, '') || ': '
        when standing = 'fatal' and rank_no is not null then 'Rank ' || rank_no || ' failed first: '
    end as lead_in,
    case
        when lead_in is null then told
        when rule = 'python_exception' then lead_in || (words ->> 'message')
        else lead_in || if(told[2] = lower(told[2]), lower(told[1]), told[1]) || told[2:]
    end as summary,
    case
        when is_engine_failure and cause = 'gpu_oom' and means <> 'engine_error' and engine_is_ready
            then 'Leave room for peaks: lower --gpu-memory-utilization, --max-num-seqs or --max-num-batched-tokens.'
        when is_engine_failure and cause = 'gpu_oom' and means <> 'engine_error'
            then
                'Spread the model over more GPUs with --tensor-parallel-size, or use a quantised one. '
                || 'If the weights did load, try --enforce-eager and a lower --max-model-len.'
        -- The error is in vLLM's code, so the advice for one's own does not apply.
        when is_engine_failure and rule = 'python_exception' then null
        when is_engine_failure and rule = 'gpu_kernel_bug'
            then
                'This is usually a bug in one of vLLM''s kernels: try --enforce-eager, or another version. '
                || 'Suspect the GPU only if its node logged a hardware Xid.'
        else rule_advice
    end as advice
from filled;
