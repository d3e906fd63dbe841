-- One row is a file of a run's inference results.
-- Reads: run_files
-- Empty without: run_files
select
    run,
    file_id
from run_files
where kind = 'results'
