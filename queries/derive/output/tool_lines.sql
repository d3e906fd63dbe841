-- One row is a line with an event or a hint of llm-inference.
-- Reads: output_matches
-- Empty without: output_matches
select * from output_matches
where means in ('tool_event', 'tool_hint')
