-- A new job can change what is usual, so each ingest replaces all outages.
-- Reads: found_outages
-- Empty without: found_outages, outages
delete from outages;

insert into outages by name
select * from found_outages;
