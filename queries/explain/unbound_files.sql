-- One row is a file that names a subject and was not taken for its output.
-- Empty without: derived.unbound_output
select
    subjects.job_key,
    files.path,
    unbound.reason
from derived.unbound_output as unbound
inner join subjects
    on
        unbound.cluster_id = subjects.cluster_id
        and concat(unbound.job, unbound.task) in (subjects.job_id, subjects.raw_id::varchar)
inner join facts.files using (file_id)
order by all
