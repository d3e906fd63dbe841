-- One row is one kind of file that the database was read from.
select
    files.kind,
    count(*) as files,
    sum(files.lines)::bigint as lines
from files
cross join filters
where files.kind is not null and (filters.cluster is null or files.cluster = filters.cluster)
group by files.kind
order by sum(files.lines) desc, files.kind asc
