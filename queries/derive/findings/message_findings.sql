-- One row is a scheduler's own message that came with a job's output, as Bacalhau's do.
-- In the output of another scheduler's job, the same words are just a program's.
-- Reads: run_output, runs
-- Empty without: job_output_lines where means = 'message'
with details as (
    select
        run,
        string_agg(distinct detail, '; ' order by detail) as detail
    from run_output
    where means = 'message_detail'
    group by run
),

messages as (
    select
        run_output.* replace (coalesce(run_output.detail, details.detail, phrase('no_suitable_node')) as detail),
        rules.cause,
        rules.standing,
        rules.owner,
        rules.summary,
        rules.advice,
        if(runs.recorded_phase is null, 'likely', rules.confidence) as confidence
    from run_output
    inner join knowledge.rules as rules on run_output.rule = rules.name
    inner join runs on run_output.run = runs.run
    left join details on run_output.run = details.run
    where
        run_output.means = 'message' and runs.outcome not in ('live', 'completed')
        and rules.scheduler = runs.scheduler
)

select
    run,
    cause,
    rule,
    standing,
    confidence,
    owner,
    file_id,
    line_no,
    summary,
    advice,
    'job_output' as source,
    message as text,
    line_fields(messages) as fields
from messages
