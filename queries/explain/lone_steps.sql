-- One row is a subject of which the listings have only steps, with the id of one.
-- Empty without: facts.job_records
select
    subjects.job_key,
    max(records.job_id || '.' || records.step) filter (where records.step != 'extern') as step_id
from facts.job_records as records
inner join subjects using (cluster_id, job, job_id)
where subjects.confidence != 'certain'
group by subjects.job_key
having bool_and(records.step is not null) and step_id is not null
