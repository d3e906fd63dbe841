-- One row is one sentence about an inference job's engine, requests or wrapper, for the jobs in $job_keys.
with chosen as (
    select
        job_key,
        cause,
        summary
    from jobs
    where list_contains($job_keys, job_key)
),

engines as (
    select
        engine_runs.*,
        count(*) over (partition by engine_runs.job_key) as starts
    from engine_runs
    semi join chosen on engine_runs.job_key = chosen.job_key
    qualify row_number() over (
        partition by engine_runs.job_key order by engine_runs.attempt desc, engine_runs.engine_run desc
    ) = 1
),

results as (
    select
        requests.job_key,
        requests.outcome,
        requests.error,
        requests.is_retryable,
        requests.path,
        requests.line_no
    from requests
    semi join chosen on requests.job_key = chosen.job_key
),

outcomes as (
    select
        results.job_key,
        results.outcome,
        results.is_retryable,
        known.meaning,
        known.advice,
        count(*) as requests,
        min(results.line_no) as first_line,
        max(results.line_no) as last_line,
        min(results.path) as path,
        arg_min(results.error, results.line_no) as example
    from results
    inner join knowledge.request_outcomes as known on results.outcome = known.name
    group by all
),

batches as (
    select
        job_key,
        sum(requests)::bigint as requests,
        coalesce(sum(requests) filter (where is_retryable), 0)::bigint as retryable,
        coalesce(sum(requests) filter (where outcome = 'unreachable'), 0) as unreachable,
        min(first_line) filter (where outcome = 'unreachable') as first_unreachable,
        max(last_line) filter (where outcome = 'unreachable') as last_unreachable,
        min(first_line) filter (where outcome not in ('unreachable', 'server_error')) as first_reached,
        max(last_line) filter (where outcome not in ('unreachable', 'server_error')) as last_reached,
        string_agg(format('{:,} {}', requests, meaning), '; ' order by outcome <> 'ok', requests desc, outcome) as told,
        min(path) as path
    from outcomes
    group by job_key
),

engine_notes as (
    select
        job_key,
        10 as position,
        'Engine: ' || concat_ws(
            ', ', 'vLLM' || coalesce(' ' || version, ''), model, 'tensor parallel size ' || parallel_size,
            format('context of {:,} tokens', context_length)
        ) || '. '
        || case
            when phase in ('ready', 'serving')
                then 'It was ready' || coalesce(' after ' || load_seconds || ' s', '') || case ending
                    when 'died' then ', and later died.'
                    when 'stopped' then ', and ran until it was stopped.'
                    else '.'
                end
            else case ending
                when 'failed_to_start' then 'It failed while '
                when 'stopped' then 'It was stopped while '
                else 'Its log ends, with no error, while '
            end || case phase
                when 'loading_weights' then 'loading weights.'
                when 'sizing_cache' then 'compiling and sizing its KV cache.'
                when 'warming_up' then 'warming up.'
                else 'starting, before it loaded weights.'
            end
        end
        || if(starts > 1, format(' This is the last of {} starts; the table engine_runs has all.', starts), '') as note
    from engines
),

request_notes as (
    select
        job_key,
        20 as position,
        format('Requests ({:,}): {}.', requests, told) as note
    from batches
    union all
    select
        engines.job_key,
        20 as position,
        format(
            'Its log shows {:,} requests answered and {:,} refused; add the results file to see each one.',
            engines.answered, engines.refused
        ) as note
    from engines
    anti join batches on engines.job_key = batches.job_key
    where engines.answered + engines.refused > 0
    union all
    select
        outcomes.job_key,
        30 + row_number() over (partition by outcomes.job_key order by outcomes.requests desc, outcomes.outcome)
            as position,
        concat_ws(
            ' ',
            format(
                'Line {} of the results, {}: "{}"', outcomes.first_line, outcomes.outcome, left(outcomes.example, 160)
            ),
            -- The advice for the failure that the summary names is given with the answer.
            if(contains(chosen.summary, outcomes.meaning), null, outcomes.advice)
        ) as note
    from outcomes
    inner join chosen on outcomes.job_key = chosen.job_key
    where outcomes.advice is not null and outcomes.example is not null
    union all
    select
        batches.job_key,
        21 as position,
        'In the results, ' || any_value(files.note order by files.file_id desc) || '.' as note
    from batches
    inner join facts.files as files on batches.path = files.path
    group by batches.job_key
),

-- Where the rows of HTTP 0 lie, beside what the server and the scheduler logged.
unreachable_notes as (
    select
        batches.job_key,
        25 as position,
        case
            when batches.first_reached is null and engines.phase not in ('ready', 'serving')
                then 'No request got through, because the server never became ready.'
            when batches.first_reached is null and engines.phase = 'ready' and engines.ending <> 'died'
                then
                    'The server became ready but logged no request: all were sent too early, '
                    || 'or to the wrong host, port or proxy.'
            when batches.first_reached is null and coalesce(engines.ending, '') <> 'died'
                then 'No request got through: the server never started, or the host, port or proxy is wrong.'
            when batches.last_unreachable < batches.first_reached
                then
                    'The HTTP 0 rows come first: they were sent before the server was ready. '
                    || 'Wait for /health before sending.'
            when
                batches.last_unreachable < batches.last_reached and coalesce(engines.ending, '') <> 'died'
                and batches.unreachable * 2 < batches.last_unreachable - batches.first_unreachable + 1
                then 'The HTTP 0 rows are scattered among answered ones: suspect a client time-out or the network.'
            when engines.ending = 'died' then 'The HTTP 0 rows follow the engine''s death: nothing was left to answer.'
            when batches.last_unreachable < batches.last_reached and batches.first_unreachable < batches.first_reached
                then 'The HTTP 0 rows are mostly at the start: they were sent before the server was ready.'
            when batches.last_unreachable < batches.last_reached
                then 'The HTTP 0 rows lie between answered ones: the server was out of reach for a while.'
            when chosen.cause = 'timeout' then 'The HTTP 0 rows come last: the time limit ended the server mid-batch.'
            when engines.ending = 'stopped' then 'The HTTP 0 rows come last: the server was stopped mid-batch.'
            else 'The HTTP 0 rows come last: the server went away mid-batch.'
        end as note
    from batches
    inner join chosen on batches.job_key = chosen.job_key
    left join engines on batches.job_key = engines.job_key
    where batches.unreachable > 0
),

event_notes as (
    select
        events.job_key,
        40 + row_number() over (partition by events.job_key order by events.line_no, events.event) as position,
        concat_ws(
            ' ',
            case
                when events.exit_code is null then format('llm-inference''s event {} is not documented.', events.event)
                when contains(chosen.summary, events.event)
                    then format('llm-inference exits {} with this event: {}.', events.exit_code, exits.meaning)
                else format('llm-inference only saw {} (exit {}): {}.', events.event, events.exit_code, events.meaning)
            end,
            -- Where a log says more, the hint for a known event would only mislead.
            if(
                events.exit_code is null or contains(chosen.summary, events.event),
                'Its hint: "' || events.hint || '"', null
            )
        ) as note
    from inference_events as events
    inner join chosen on events.job_key = chosen.job_key
    left join knowledge.tool_exits as exits on events.exit_code::varchar = exits.name
),

next_notes as (
    select
        batches.job_key,
        60 as position,
        format(
            'Next: swhy resend {} --in REQUESTS > retry.jsonl writes the requests that are missing or worth retrying.',
            shell_word(batches.path)
        ) as note
    from batches
    inner join chosen on batches.job_key = chosen.job_key
    where batches.retryable > 0 or chosen.cause not in ('success', 'requests_failed', 'running', 'cancelled')
)

select * from (
    from engine_notes
    union all
    from request_notes
    union all
    from unreachable_notes
    union all
    from event_notes
    union all
    from next_notes
) as notes
where note is not null
order by job_key, position;
