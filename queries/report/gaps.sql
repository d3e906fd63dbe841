-- One row is a time for which the records of jobs seem to be missing, the longest first.
select * from record_gaps
order by end_time - start_time desc, start_time asc
