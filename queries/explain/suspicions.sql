-- One row is a subject that was lost to a suspect node, with that node's record in those weeks.
-- Empty without: derived.suspect_nodes
select
    subjects.job_key,
    suspects.start_time,
    suspects.end_time,
    suspects.jobs,
    suspects.failures,
    suspects.expected,
    suspects.users
from subjects
inner join derived.suspect_nodes as suspects
    on subjects.suspect_node = suspects.node and subjects.cluster is not distinct from suspects.cluster
qualify row_number() over (
    partition by subjects.job_key order by suspects.start_time <= subjects.end_time desc, suspects.start_time desc
) = 1
