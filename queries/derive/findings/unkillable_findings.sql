-- One row is a step's status which says that its processes could not be killed.
-- Reads: status_claims
-- Empty without: status_claims
select
    status_claims.run,
    rules.cause,
    status_claims.rule,
    rules.standing,
    rules.confidence,
    rules.summary,
    status_claims.source,
    status_claims.file_id,
    status_claims.line_no,
    status_claims.time,
    status_claims.text
from status_claims
inner join knowledge.rules on rules.name = 'job_unkillable'
where status_claims.is_unkillable
