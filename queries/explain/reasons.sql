-- One row is a waiting subject, with what is known of its pending reason.
-- A pattern is compiled anew for each comparison, so each reason is looked up once.
with known as (
    select
        given.pending_reason,
        reasons.outlook,
        reasons.caps,
        reasons.meaning,
        reasons.advice,
        reasons.command
    from (select distinct subjects.pending_reason from subjects) as given
    inner join knowledge.reasons on regexp_full_match(given.pending_reason, reasons.pattern, 'i')
    qualify row_number() over (partition by given.pending_reason order by reasons.priority, reasons.name) = 1
)

select
    subjects.job_key,
    known.*
from subjects
inner join known using (pending_reason)
