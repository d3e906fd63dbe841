-- One row is a sentence of ours that can become the summary or the advice of a finding from a daemon or a record.
with texts as (
    select unnest([summary, advice]) as text from knowledge.rules
    where coalesce(scheduler, source) is not null
    union all
    select unnest([summary, advice]) from knowledge.inferences
    union all
    select text from knowledge.phrases
    union all
    select meaning from knowledge.signals
)

select distinct unnest(string_split(text, chr(10))) as template from texts
