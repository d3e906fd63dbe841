-- One row is a line that opens a workflow manager's report of a failed task. With none, no report is looked for.
create view derived.failed_task_lines as
select
    output_lines.file_id,
    output_lines.line_no
from facts.output_lines
semi join knowledge.rules on output_lines.rule = rules.name and list_contains(rules.traits, 'opens_failed_task');
