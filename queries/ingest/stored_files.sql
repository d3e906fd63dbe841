-- One row is one of the given files, with what is needed to read it again.
select
    files.file_id,
    files.path,
    files.size_bytes,
    files.modified_ns,
    files.options,
    clusters.name as cluster
from facts.files
inner join facts.clusters using (cluster_id)
where files.file_id in (select unnest($file_ids))
