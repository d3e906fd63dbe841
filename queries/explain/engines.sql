-- One row is the last start of a subject's inference engine.
-- Empty without: engine_runs
select
    *,
    count(*) over (partition by job_key) as starts
from engine_runs
semi join subjects using (job_key)
qualify row_number() over (partition by job_key order by attempt desc, engine_run desc) = 1
