delete from facts.files
where file_id in (select incoming.file_id from incoming)
