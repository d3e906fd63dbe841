-- One row is one event of llm-inference.
-- Reads: reported_events, runs, facts.files
-- Empty without: reported_events
insert into inference_events by name
select
    runs.job_key,
    runs.job_id,
    events.event,
    events.exit_code,
    events.meaning,
    events.hint,
    files.path,
    events.line_no
from reported_events as events
inner join runs on events.run = runs.run
left join facts.files as files on events.file_id = files.file_id;
