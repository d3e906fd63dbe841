-- One row is a subject that was lost to an outage, with what else that outage did.
-- Empty without: outages
select
    subjects.job_key,
    outages.start_time,
    outages.end_time,
    outages.nodes_out,
    outages.jobs - 1 as other_jobs,
    outages.users - (subjects.user_name is not null)::integer as other_users
from subjects
inner join outages on subjects.outage_key = outages.outage_key
