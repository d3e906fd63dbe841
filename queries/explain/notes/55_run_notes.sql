-- States that say more than "running" or "pending".
insert into notes by name
select
    subjects.job_key,
    unnest(['why', 'do']) as section,
    if(subjects.has_failed, 63, 9) as position,
    unnest([subjects.state || ': ' || states.meaning, states.advice]) as note
from subjects
inner join knowledge.states on subjects.state = states.name
where states.phase != 'ended' and subjects.state not in ('RUNNING', 'PENDING');

-- Earlier runs.
insert into notes by name
with earlier as (
    select
        attempts.* replace (
            if(attempts.state = 'REQUEUED' and attempts.cause = 'cancelled', 'the requeue itself', attempts.cause)
                as cause
        )
    from attempts
    inner join subjects using (job_key)
    where attempts.attempt < subjects.attempts or subjects.state = 'PENDING'
)

select
    job_key,
    'why' as section,
    70 as position,
    case
        when count(*) >= 3
            then format(
                'It is in a requeue loop: {} runs have ended and gone back into the queue, {} of them by {}, on {}.',
                count(*), list_count(list_filter(list(cause), lambda each: each = mode(cause))), mode(cause),
                if(
                    count(distinct nodes) = 1,
                    'the same node each time, ' || min(nodes),
                    count(distinct nodes) || ' different sets of nodes'
                )
            )
        else
            'It was requeued: '
            || string_agg(concat('run ', attempt, ' on ' || nodes, ' ended by ', cause), ', ' order by attempt)
            || '.'
    end as note
from earlier
group by job_key;
