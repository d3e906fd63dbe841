-- One row is a line that shows a run's program or last engine being stopped, or finishing.
-- Reads: output_matches
-- Empty without: output_matches
select
    run,
    file_id,
    line_no,
    rule,
    means,
    message,
    own_time,
    work_after,
    is_stop
from output_matches
where (is_stop or means = 'engine_finished' or rule = 'server_closed') and engines_after = 0 and not is_leftover
