-- One row is a stored file that is worth reading again with new rules, since only its matching lines were kept.
select
    files.file_id,
    files.path,
    files.size_bytes,
    files.modified_ns,
    files.options,
    clusters.name as cluster
from facts.files
inner join facts.clusters using (cluster_id)
where files.kind in ('job_output', 'results', 'transcript') or (files.kind is null and files.lines > 0)
