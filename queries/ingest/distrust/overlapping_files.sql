-- One row is a log or a listing that covers the same time as one of `chosen_files`. What two files share is stored
-- once, so it may lose lines with them.
select distinct others.file_id
from facts.files as chosen
semi join chosen_files using (file_id)
inner join facts.files as others
    on
        chosen.file_id != others.file_id and others.kind not in ('job_output', 'results')
        and coalesce(others.first_time, others.last_time) <= coalesce(chosen.last_time, 'infinity')
        and coalesce(others.last_time, 'infinity') >= coalesce(chosen.first_time, chosen.last_time)
