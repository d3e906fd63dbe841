-- One row is a waiting subject, with what is known of its pending reason.
select
    subjects.job_key,
    reasons.outlook,
    reasons.meaning,
    reasons.advice,
    reasons.command
from subjects
inner join knowledge.reasons on regexp_full_match(subjects.pending_reason, reasons.pattern, 'i')
qualify row_number() over (partition by subjects.job_key order by reasons.priority, reasons.name) = 1
