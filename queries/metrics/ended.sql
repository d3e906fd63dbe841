-- One row is a cluster and partition, with the jobs that ended: what the failures are a share of.
select
    cluster,
    partition,
    count(*) as ended_jobs,
    count(*) filter (last_time > $now::timestamp - interval 1 day) as recent_ended_jobs
from jobs
where cause not in ('running', 'pending')
group by cluster, partition
