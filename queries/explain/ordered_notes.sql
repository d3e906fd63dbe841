-- One row is a sentence of an explanation, in reading order.
select
    job_key,
    section,
    position,
    note,
    command
from notes
where note is not null
order by job_key, position, note
