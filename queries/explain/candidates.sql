-- One row is a job that may be meant when none is named: failures first.
select
    job_key,
    job_id,
    parent_id,
    user_name,
    last_time,
    cause = 'success' and hidden_failure is null as went_well
from jobs
order by owner is null, last_time, length(job_id), job_id
