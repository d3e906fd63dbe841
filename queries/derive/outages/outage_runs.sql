-- One row is a run that was lost to an outage.
-- Reads: outage_signs, blameable_runs, derived.runs
-- Empty without: outage_signs
with members as (
    select
        job_key,
        attempt,
        min(outage_key) as outage_key,
        bool_or(node is not null) as is_on_lost_node
    from outage_signs
    group by job_key, attempt
),

caught as (
    select
        blameable_runs.*,
        members.outage_key,
        members.is_on_lost_node,
        count(distinct blameable_runs.user_name) over (partition by members.outage_key, blameable_runs.cause) as company
    from blameable_runs
    inner join members using (job_key, attempt)
),

-- Work that ends in the same way nine times in ten anyway.
hopeless as (
    select
        runs.cluster,
        runs.user_name,
        runs.job_name,
        runs.cause
    from derived.runs
    semi join caught on runs.user_name = caught.user_name and runs.job_name = caught.job_name
    anti join caught as lost on runs.job_key = lost.job_key
    where runs.cause not in ('running', 'cancelled', 'preempted')
    group by runs.cluster, runs.user_name, runs.job_name, runs.cause
    qualify
        count(distinct runs.submit_time) >= 5
        and count(*) >= 0.9 * sum(count(*)) over (partition by runs.cluster, runs.user_name, runs.job_name)
)

select caught.* exclude (company)
from caught
left join hopeless
    on
        caught.user_name = hopeless.user_name and caught.job_name = hopeless.job_name
        and caught.cause = hopeless.cause and caught.cluster is not distinct from hopeless.cluster
where
    caught.owner = 'cluster' or caught.shows_outage
    or (hopeless.user_name is null and (caught.company >= 3 or not caught.needs_company))
