-- Why a job waits, and whether waiting will help.
-- Given: subjects where pending_reason is not null or dependency is not null
create or replace temp table waits as
select
    subjects.*,
    reasons.outlook,
    reasons.meaning,
    reasons.advice,
    reasons.command,
    json_object(
        'job', shell_word(split_part(subjects.job_id, '_[', 1)),
        'user', coalesce(shell_word(subjects.user_name), '$USER'),
        'partition', coalesce(shell_word(subjects.partition), 'PARTITION'),
        'account', coalesce(shell_word(subjects.account), 'ACCOUNT'),
        'qos', coalesce(shell_word(subjects.qos), 'QOS')
    ) as fields
from subjects
left join knowledge.reasons on regexp_full_match(subjects.pending_reason, reasons.pattern, 'i')
where subjects.pending_reason is not null
qualify row_number() over (partition by subjects.job_key order by reasons.priority, reasons.name) = 1;

-- One row is a job that a subject depends on, directly or through others.
create or replace temp table awaited as
with recursive terms as not materialized (
    select
        job_key,
        cluster,
        unnest(regexp_extract_all(dependency, '[a-z]+(?::[0-9_*+]+(?:\([a-z]+\))?)+')) as term
    from jobs
    where dependency is not null
),

links as (
    select
        job_key,
        cluster,
        split_part(term, ':', 1) as condition,
        unnest(regexp_extract_all(term, ':([0-9]+(?:_[0-9]+)?)', 1)) as awaited_id
    from terms
),

chain (subject_key, job_key, job_id, condition, cause, summary, through) as (
    select
        job_key as subject_key,
        job_key,
        job_id,
        null::varchar,
        cause,
        summary,
        []::varchar[]
    from subjects
    where cause in ('pending', 'dependency') and dependency is not null
    union
    select
        chain.subject_key,
        jobs.job_key,
        coalesce(jobs.job_id, links.awaited_id),
        links.condition,
        jobs.cause,
        jobs.summary,
        list_append(chain.through, chain.job_id)
    from chain
    inner join links using (job_key)
    left join jobs
        on
            (links.awaited_id = jobs.job_id or links.awaited_id = jobs.parent_id::varchar)
            and links.cluster is not distinct from jobs.cluster
    where
        chain.cause in ('pending', 'dependency')
        and len(chain.through) < 30
        and not list_contains(chain.through, chain.job_id)
)

select
    *,
    case
        when condition in ('afterok', 'aftercorr') then cause not in ('success', 'running', 'pending')
        when condition = 'afternotok' then cause = 'success'
        else false
    end as is_dead_end
from chain
where condition is not null;

insert into notes by name
select
    subject_key as job_key,
    'why' as section,
    61 as position,
    concat(
        'It needs job ',
        job_id,
        ' (',
        condition,
        ')',
        ' by way of ' || nullif(array_to_string(through[2:], ', '), ''),
        ', ',
        case
            when cause is null then 'which is not in the input.'
            when is_dead_end and cause = 'success' then 'which succeeded, so the condition can never hold.'
            when is_dead_end then 'which failed: ' || cause || '. ' || summary
            else 'which is still ' || cause || '.'
        end
    ) as note
from awaited
where is_dead_end is not false or cause in ('running', 'pending')
qualify
    row_number()
        over (
            partition by subject_key order by is_dead_end desc, cause = 'dependency' asc, len(through) desc, job_id asc
        )
    = 1;

insert into notes by name
select
    job_key,
    'why' as section,
    60 as position,
    concat(
        if(has_failed, 'It is in the queue with the reason ' || pending_reason || '. ', ''),
        coalesce(
            fill(meaning, fields),
            format('swhy does not know the reason {}, so whether waiting will help is unknown.', pending_reason)
        ),
        case
            when
                outlook = 'never' or job_key in (
                    select awaited.subject_key from awaited
                    where awaited.is_dead_end
                ) and not contains(dependency, '?'
                )
                then ' Waiting will not help: it will never start as it is.'
            when outlook = 'needs_action' then ' Waiting alone will not help.'
            when outlook = 'starts' and starts_with(pending_reason, 'ReqNodeNot')
                then ' Waiting will help, unless it needs a node that is out of service.'
            when outlook = 'starts' then ' Waiting will help.'
        end
    ) as note
from waits;

insert into notes by name
select
    job_key,
    'do' as section,
    if(cause in ('pending', 'dependency'), 10, 30) as position,
    coalesce(fill(advice, fields), 'Look the reason up in the scheduler''s manual, or ask the administrators.') as note,
    fill(coalesce(command, 'scontrol show job {job}'), fields) as command
from waits
where has_slurm_commands and cause != 'launch_failure';

-- The nodes that a job waits for: those that its reason names, else all that are out.
insert into notes by name
with wanted as (
    select
        job_key,
        cluster,
        nullif(regexp_extract(pending_reason, 'UnavailableNodes: ?([^ )]+)', 1), '') as hosts
    from waits
    where regexp_matches(pending_reason, '^(ReqNodeNot|NodeDown|Nodes required)', 'i')
),

out_now as (
    select
        cluster,
        node,
        arg_max(reason, start_time) as reason
    from node_incidents
    where end_time is null and took_node_out
    group by all
)

select
    wanted.job_key,
    'why' as section,
    62 as position,
    concat(
        coalesce('It waits for ' || wanted.hosts || '. ', ''),
        coalesce(
            'Out of service: '
            || array_to_string(
                (
                    list(out_now.node || ' (' || out_now.reason || ')' order by out_now.node) filter (
                        where out_now.node is not null
                    )
                )[:5],
                ', '
            )
            || if(count(out_now.node) > 5, format(' and {} more.', count(out_now.node) - 5), '.'),
            'The input does not say which nodes are out, or why; add the output of sinfo -R.'
        )
    ) as note
from wanted
left join out_now
    on
        wanted.cluster is not distinct from out_now.cluster
        and coalesce(list_contains(expand_hosts(wanted.hosts), out_now.node), true)
group by wanted.job_key, wanted.hosts;
