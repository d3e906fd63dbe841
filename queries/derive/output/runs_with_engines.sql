-- One row is a run whose output has a line of an engine's life.
-- Reads: output_matches
-- Empty without: output_matches
select distinct run from output_matches
where is_of_engine
