-- The jobs that gained or lost output have to be derived again.
-- Reads: rebound_output
-- Empty without: rebound_output
insert into touched
select
    cluster_id,
    unnest([job, raw]) as job
from rebound_output;
