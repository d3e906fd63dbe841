-- Removes what old listings said about limits, partitions and reservations.
delete from facts.queue_settings
where seen_time < $cutoff;
