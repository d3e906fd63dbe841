-- One row is a file that the last deriving found not to be the output of the job that it names.
select
    files.path,
    concat(unbound_output.job, unbound_output.task) as job_id,
    unbound_output.reason
from derived.unbound_output
inner join facts.files using (file_id)
where unbound_output.is_new
order by all
