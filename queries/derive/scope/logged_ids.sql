-- One row is a job id, with what all its lines say taken together.
-- Reads: job_lines, event_lines
-- Empty without: facts.log_lines, event_lines
with lines as (
    select * from job_lines
    where is_milestone
    union all by name
    select * from event_lines
)

select
    unit,
    unnest(sum_up_lines(job, task, step, means, time, node, hosts, uid, code, amount, detail))
from lines
group by unit
