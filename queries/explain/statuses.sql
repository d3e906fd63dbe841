-- One row is what one source said of how a subject's last run, or a step of it, ended. The most trusted come first.
-- Empty without: derived.exit_statuses
select
    statuses.job_key,
    statuses.source,
    statuses.step,
    statuses.raw,
    try_cast(statuses.raw as bigint) as raw_number,
    statuses.exit_code,
    statuses.signal,
    sources.trust,
    signals.number as signal_number,
    signals.name as signal_name,
    signals.description as signal_description,
    signals.is_real as signal_is_real
from derived.exit_statuses as statuses
inner join subjects using (job_key)
inner join knowledge.sources on statuses.source = sources.name
left join knowledge.signals
    on
        coalesce(statuses.signal, try_cast(regexp_extract(statuses.raw, '(?::|WTERMSIG )([0-9]+)$', 1) as integer))
        = signals.number
where statuses.attempt >= subjects.attempts
order by sources.trust, statuses.source, statuses.step nulls first, statuses.line_no
