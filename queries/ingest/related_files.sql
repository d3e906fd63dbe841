-- One row is a stored file that an incoming one may continue.
with wanted as materialized (select * from incoming)

select * from facts.files
where
    path in (select wanted.path from wanted)
    or head_digest in (select wanted.head_digest from wanted)
order by file_id
