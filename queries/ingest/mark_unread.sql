-- Makes the next ingest of these files read them from their start. A log's stored lines stay, and are not stored twice.
update facts.files set size_bytes = null, read_characters = 0, read_lines = 0, lines = 0, recognised = 0
where file_id in (select unnest($file_ids))
