-- One row is a stored job that may have been running when a newly read line that gives no job id was written.
-- Reads: facts.log_lines, year_shifts, facts.clusters, derived.jobs
-- Empty without: derived.jobs
with new_node_lines as (
    select
        cluster_id,
        min(time) as first_time,
        max(time) as last_time,
        count(time) < count(*) as has_timeless
    from facts.log_lines
    where
        job is null and rule in (
            select rules.name from knowledge.rules
            where rules.source = 'kernel' or rules.name in ('node_prolog_failed', 'kill_requested')
        )
        and (load_id >= getvariable('load_id') or file_id in (select year_shifts.file_id from year_shifts))
    group by cluster_id
)

select
    clusters.cluster_id,
    job_number(jobs.job_id) as job
from new_node_lines
inner join facts.clusters using (cluster_id)
inner join derived.jobs on clusters.name is not distinct from derived.jobs.cluster
where
    new_node_lines.has_timeless
    or (
        coalesce(jobs.end_time + interval 1 day >= new_node_lines.first_time, true)
        and coalesce(
            if(jobs.attempts > 1, jobs.submit_time, jobs.start_time) - interval 1 day <= new_node_lines.last_time,
            true
        )
    )
