-- Removes the requests of results files that were pruned.
delete from facts.requests
where file_id in (
    select files.file_id from facts.files
    where files.note = 'pruned'
);
