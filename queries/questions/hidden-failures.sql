-- Jobs that exited 0 although their work died.
-- One row is one job whose hidden_failure is set, the gravest kind first.
with hidden as (
    select
        *,
        case
            when hidden_failure = 'oom' then 'oom_kill'
            when hidden_failure = 'requests_failed' then 'failed_requests'
            when rule in (
                select rules.name from knowledge.rules
                where rules.scheduler is null
            ) or cause != 'success' then 'failed_work'
            else 'failed_step'
        end as hides
    from scoped_jobs
    where is_selected and in_period and hidden_failure is not null
)

select
    job_id,
    user_name,
    job_name,
    hides,
    summary as detail,
    last_time as end_time,
    cluster,
    hidden_failure,
    confidence,
    summary
from hidden
order by
    list_position(['oom_kill', 'failed_work', 'failed_requests', 'failed_step'], hides) asc, last_time desc, job_key asc
