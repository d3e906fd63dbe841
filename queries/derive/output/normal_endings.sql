-- One row is the last normal ending of a program in one stream of a run that has no recorded end.
-- Reads: output_matches, runs
-- Empty without: output_matches
select output_matches.* from output_matches
semi join runs on output_matches.run = runs.run and runs.outcome = 'open'
where means = 'normal_ending'
qualify row_number() over (partition by stream order by position desc) = 1
