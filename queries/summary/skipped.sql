-- One row is one reason for which an ingest skipped files.
select
    note,
    count(*) as files,
    min(path) as example
from facts.files
where load_id >= nullif($load_id, 0) and kind is null
group by note
order by files desc, note asc
