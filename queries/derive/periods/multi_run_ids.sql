-- One row is an id that may stand for several runs or jobs: it was requeued, or its times do not fit a single run.
-- For every other id the run's number is the id itself, and the rest of this folder has nothing to do.
-- Reads: logged_ids, id_records, event_lines, resumptions, job_sections
-- Empty without: logged_ids, id_records, event_lines, resumptions
-- Empty without: job_sections where place not in (0, 1)
with spans as (
    select
        unit,
        submit_time as first_submit,
        last_submit_time as last_submit,
        least(start_time, launch_time) as first_start,
        last_start_time as last_start,
        first_end_time as first_end,
        last_time
    from logged_ids
    union all
    select
        unit,
        submit_time as first_submit,
        submit_time as last_submit,
        if(never_started, null, start_time) as first_start,
        first_start as last_start,
        if(never_started, null, end_time + interval 999 milliseconds) as first_end,
        if(never_started, null, end_time) as last_time
    from id_records
    where coalesce(place, 0) <= 0
)

select unit from spans
group by unit
having
    seconds_between(min(first_submit), max(last_submit)) > 3
    or seconds_between(min(first_start), max(last_start)) > 3
    or seconds_between(least(min(first_start), min(first_end)), greatest(max(last_submit), max(last_start))) > 3
    or seconds_between(
        least(min(first_submit), min(first_start), min(first_end)),
        greatest(max(last_submit), max(last_start), max(last_time))
    ) > 7 * 86400
union
select unit from event_lines
where means = 'requeue'
union
select unit from resumptions
union
select unit from id_records
where place not in (0, 1) or (place is null and state = 'REQUEUED' and not never_started) or is_requeued
union
select unit from job_sections
where place not in (0, 1)
