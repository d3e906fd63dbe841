-- One row is one kind of file that an ingest read.
select
    kind,
    count(*) as files,
    sum(lines)::bigint as lines,
    sum(least(recognised, lines))::bigint as recognised
from facts.files
where load_id >= nullif($load_id, 0) and kind is not null
group by kind
order by lines desc, kind asc
