-- One row is one finding from a run's output or results.
-- Reads: error_findings, tool_findings, batch_findings, stop_findings, suspect_findings, ending_findings
-- Empty without: error_findings, tool_findings, batch_findings, stop_findings, suspect_findings, ending_findings
-- View.
from error_findings
union all by name
from tool_findings
where cause <> 'unknown' or standing = 'symptom'
union all by name
from batch_findings
union all by name
from stop_findings
union all by name
from suspect_findings
union all by name
from ending_findings
