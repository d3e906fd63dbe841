-- Adds the raw ids of array tasks that their output files give.
-- Reads: rebound_output, bound_output
-- Empty without: rebound_output
insert into derived.aliases by name
select distinct
    cluster_id,
    job,
    task,
    raw
from bound_output
semi join rebound_output using (file_id)
where raw is not null;
