-- Lines about nodes are few, so each ingest replaces all incidents.
-- Reads: attributed_incidents
-- Empty without: attributed_incidents, derived.node_incidents
delete from derived.node_incidents;

insert into derived.node_incidents by name
select * from attributed_incidents;
