-- One row is a stored file that may be an earlier state of an incoming one: it has the same path or beginning.
with wanted as materialized (select * from incoming)

select * from facts.files
where
    path in (select wanted.path from wanted)
    or head_digest in (select wanted.head_digest from wanted)
order by file_id
