-- Adds the raw ids of array tasks and components that new logs, records and output files give.
-- Reads: logged_aliases, bound_output, rebound_output
-- Empty without: logged_aliases, rebound_output
delete from derived.aliases
where file_id in (select rebound_output.file_id from rebound_output);

insert into derived.aliases by name
select * from logged_aliases
union all by name
select distinct
    cluster_id,
    job,
    task,
    raw,
    file_id
from bound_output
semi join rebound_output using (file_id)
where raw is not null;
