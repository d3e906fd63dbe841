-- One row is a cause that follows from the state that a workflow manager or a mail gives for a job.
-- Reads: marks
-- Empty without: marks
select
    marks.run,
    inferences.cause,
    marks.rule,
    inferences.standing,
    'likely' as confidence,
    inferences.summary,
    marks.source,
    marks.file_id,
    marks.line_no,
    marks.text
from marks
inner join knowledge.inferences on upper(marks.detail) = inferences.job_state
where marks.means = 'job_state'
