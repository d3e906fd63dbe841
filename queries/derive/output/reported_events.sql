-- One row is one event of llm-inference in a run.
-- Other programs log an `event` too, so an undocumented one counts only if it comes with a hint.
-- Reads: tool_lines
-- Empty without: tool_lines
with lines as (
    select
        *,
        -- Printed over several lines, an object has its hint after its event, or else before it.
        coalesce(
            extra ->> 'hint',
            if(lead(means) over onward = 'tool_hint', lead(extra ->> 'hint') over onward, null),
            if(lag(means) over onward = 'tool_hint', lag(extra ->> 'hint') over onward, null)
        ) as written_hint
    from tool_lines
    window onward as (partition by stream order by position)
)

select
    lines.run,
    lines.file_id,
    lines.line_no,
    lines.message,
    lines.detail as event,
    coalesce(try(('"' || lines.written_hint || '"') ->> '$'), lines.written_hint) as hint,
    known.exit_code,
    known.meaning,
    coalesce(known.advice, hint) as advice,
    coalesce(known.standing, 'symptom') as standing,
    -- Exit code 4 has no documented event.
    coalesce(
        known.cause,
        case
            when regexp_matches(lines.detail, 'image|container|singularity|sif') then 'container'
            when regexp_matches(lines.detail, '(file|dir|path|folder).*(not_found|missing|unreachable)')
                then 'file_error'
            else 'unknown'
        end
    ) as cause
from lines
left join knowledge.tool_events as known on lines.detail = known.name
where lines.means = 'tool_event' and (known.name is not null or lines.written_hint is not null)
qualify row_number() over (partition by lines.run, lines.detail order by lines.line_no desc, lines.file_id) = 1
