-- A single row: the names and ids that the jobs of $user and $account have, under the report's column names.
select
    list(job_key) as job_key,
    list(job_id) as job_id,
    list(distinct job_name) as job_name,
    list(distinct user_name) as user_name,
    list(distinct account) as account,
    list(distinct partition) as partition,
    list(distinct pending_reason) as reason
from jobs
where ($user::varchar is null or user_name = $user) and ($account::varchar is null or account = $account)
