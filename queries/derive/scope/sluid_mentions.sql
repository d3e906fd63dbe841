-- One row is a log line that names its job only by SLUID, as the kernel's lines do from Slurm 26.05 on.
-- Reads: facts.log_lines
-- Empty without: facts.log_lines
select
    *,
    extra ->> 'sluid' as sluid
from facts.log_lines
where job is null and contains(extra, '"sluid":"') and cluster_id = getvariable('cluster_id')
