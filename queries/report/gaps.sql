-- One row is a time for which the records of jobs seem to be missing: those of the period first, then the longest.
select * from record_gaps
order by in_period desc, end_time - start_time desc, start_time asc
