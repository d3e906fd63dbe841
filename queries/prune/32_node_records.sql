-- Removes what old listings said about nodes.
delete from facts.node_records
where
    coalesce(end_time, seen_time, start_time) < $cutoff
    and (file_id, line_no) not in (select (anchors.file_id, anchors.line_no) from anchors);
