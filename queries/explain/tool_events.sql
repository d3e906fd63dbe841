-- One row is an event that llm-inference printed for a subject.
-- Empty without: inference_events
select
    events.*,
    exits.meaning as exit_meaning
from inference_events as events
semi join subjects using (job_key)
left join knowledge.tool_exits as exits on events.exit_code::varchar = exits.name
order by events.line_no, events.event
