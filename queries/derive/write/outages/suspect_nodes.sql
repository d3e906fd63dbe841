-- Replaces all suspect nodes.
-- Reads: suspect_spells
-- Empty without: suspect_spells, derived.suspect_nodes
delete from derived.suspect_nodes;

insert into derived.suspect_nodes by name
select * exclude (spell, evidence, excess_share) from suspect_spells;
