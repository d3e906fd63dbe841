-- One row is a run after which a subject went back into the queue.
select
    attempts.job_key,
    attempts.attempt,
    attempts.state,
    attempts.cause,
    attempts.nodes
from attempts
inner join subjects using (job_key)
where attempts.attempt < subjects.attempts or subjects.state = 'PENDING'
order by attempts.attempt
