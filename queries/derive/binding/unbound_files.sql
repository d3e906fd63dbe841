-- One row is a file that names a job and does not fit it: what derived.unbound_output should now hold.
-- Reads: checked_output, output_parts, derived.unbound_output
-- Empty without: checked_output
select
    output_parts.cluster_id,
    checked_output.file_id,
    checked_output.job,
    checked_output.task,
    checked_output.misfit as reason,
    output_parts.load_id >= getvariable('load_id')
    or checked_output.file_id not in (select stored.file_id from derived.unbound_output as stored) as is_new
from checked_output
inner join output_parts using (file_id, part)
where checked_output.misfit is not null
