-- One row is a job number whose verdicts may have changed: it has new facts, or its run has a new line about a node.
create or replace temp table to_derive as
with new_node_lines as (
    select
        cluster_id,
        min(time) as first_time,
        max(time) as last_time,
        count(time) < count(*) as has_timeless
    from facts.log_lines
    where
        job is null and (starts_with(rule, 'kernel_') or rule = 'node_prolog_failed')
        and (load_id >= getvariable('load_id') or file_id in (select year_shifts.file_id from year_shifts))
    group by cluster_id
),

under_node_lines as (
    select
        clusters.cluster_id,
        job_number(jobs.job_id) as job
    from new_node_lines
    inner join facts.clusters using (cluster_id)
    inner join jobs on clusters.name is not distinct from jobs.cluster
    where
        new_node_lines.has_timeless
        or (
            coalesce(jobs.end_time + interval 1 day >= new_node_lines.first_time, true)
            and coalesce(
                if(jobs.attempts > 1, jobs.submit_time, jobs.start_time) - interval 1 day <= new_node_lines.last_time,
                true
            )
        )
),

numbers as (
    select
        cluster_id,
        job
    from facts.log_lines
    where load_id >= getvariable('load_id')
    union all
    select
        cluster_id,
        job
    from facts.job_records
    where load_id >= getvariable('load_id')
    union all
    select * from touched
    union all
    select * from under_node_lines
)

select distinct
    cluster_id,
    job
from numbers
where job is not null;
