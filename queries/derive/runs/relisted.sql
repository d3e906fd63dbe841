-- One row is a run of which the job or a step is listed more than once. Merging is slow, and most runs need none.
-- Reads: run_records, run_steps
-- Empty without: id_records, id_steps
select run from run_records
group by run
having count(*) > 1
union
select run from run_steps
group by run, step
having count(*) > 1
