-- Why jobs wait: which will start by waiting, which need someone to act, and which never will start.
-- One row is one reason, for the jobs last seen in the queue. `outlook` is never, needs_action, unknown or starts.
select
    outlook,
    reason,
    count(*) as jobs,
    count(distinct user_name) as users,
    min(submit_time) as waiting_since,
    first(job_id order by submit_time, job_key) as job_id,
    meaning,
    advice,
    first(cluster order by submit_time, job_key) as cluster
from waiting_jobs
group by outlook, reason, is_doomed, meaning, advice
order by list_position(['never', 'needs_action', 'unknown', 'starts'], outlook), jobs desc, reason asc
