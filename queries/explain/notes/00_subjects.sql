-- One row is a job that is being explained. The other files of this folder read it.
create or replace temp table subjects as
select
    jobs.*,
    clusters.cluster_id,
    job_number(jobs.job_id) as job,
    expand_hosts(jobs.nodes)[1] as first_node,
    jobs.owner is not null as has_failed,
    jobs.scheduler != 'bacalhau' as has_slurm_commands,
    jobs.job_key in (
        select findings.job_key from derived.findings
        where findings.job_key in (select unnest($job_keys::varchar[])) and is_chosen and advice is not null
    ) as has_own_advice,
    coalesce(reused_ids.from_time, '-infinity') as from_time,
    coalesce(reused_ids.to_time, 'infinity') as to_time
from jobs
inner join facts.clusters on jobs.cluster is not distinct from clusters.name
left join derived.reused_ids using (job_key)
where jobs.job_key in (select unnest($job_keys::varchar[]))
