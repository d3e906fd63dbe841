-- What became of inference requests, and how many are worth sending again.
-- One row is one outcome.
select
    requests.outcome,
    count(*) as requests,
    count(*) filter (requests.is_retryable) as retryable,
    count(distinct requests.job_key) as jobs
from requests
inner join scoped_jobs on requests.job_key = scoped_jobs.job_key
where scoped_jobs.is_selected and scoped_jobs.in_period
group by requests.outcome
order by count(*) desc, requests.outcome asc
