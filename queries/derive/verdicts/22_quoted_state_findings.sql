-- What a workflow manager or a mail says of a job's state.
insert into proposals by name
select
    marks.run,
    rules.cause,
    marks.rule,
    rules.standing,
    'likely' as confidence,
    rules.summary,
    marks.source,
    marks.file_id,
    marks.line_no,
    marks.text
from marks
inner join knowledge.rules on 'state_' || lower(marks.detail) = rules.name
where marks.means = 'job_state';
