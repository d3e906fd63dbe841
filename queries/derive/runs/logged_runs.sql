-- One row is a run, with what its lines say taken together.
-- Reads: logged_ids, multi_run_ids, multi_run_lines, placements
-- Empty without: logged_ids
-- View.
select
    unit as run,
    *
from logged_ids
anti join multi_run_ids using (unit)
union all
select
    coalesce(placements.run, lines.unit) as run,
    lines.unit,
    unnest(sum_up_lines(job, task, step, means, time, node, hosts, uid, code, amount, detail))
from multi_run_lines as lines
left join placements on placements.kind = 'line' and lines.row_id = placements.row_id
group by coalesce(placements.run, lines.unit), lines.unit
