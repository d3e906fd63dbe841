-- One row is one run of a reused or requeued job id, or its wait after the last requeue, with its time range corrected
-- for zones and summer time. `reuse` counts the jobs that have had the id, and `attempt` the runs of each.
-- Reads: run_moments, clock_shifts, clock_folds, id_records, job_sections, multi_run_ids
-- Empty without: multi_run_ids
with timed as (
    select
        run_moments.unit,
        run_moments.role,
        run_moments.clock,
        run_moments.means,
        steady_time(run_moments.time, run_moments.file_id, run_moments.line_no, clock_shifts.shift, clock_folds)
            as time
    from run_moments
    left join clock_shifts using (unit, clock)
    left join clock_folds using (unit)
    where run_moments.time is not null
    union all
    -- Where nothing has a time, a requeue still leaves the job waiting.
    select
        unit,
        role,
        clock,
        means,
        timestamp '9000-01-01'
    from run_moments
    where
        time is null and means = 'requeue' and unit not in (
            select dated.unit from run_moments as dated
            where dated.time is not null
        )
),

-- A node's launch within an hour after the scheduler's start is the same start.
distinct_starts as (
    select * from timed
    window
        earlier as (
            partition by unit order by time - if(means = 'start', interval 3 seconds, interval 0 seconds)
            rows between unbounded preceding and 1 preceding
        )
    qualify
        means != 'launch'
        or max(time) filter (where means = 'start') over earlier >= greatest(
            time - interval 1 hour, max(time) filter (where means = 'launch') over earlier + interval 3 seconds
        ) is not true
),

looking_back as (
    select
        *,
        means in ('start', 'launch') as is_start,
        max(time) filter (where means in ('start', 'launch')) over earlier as last_start,
        max(time) filter (where means = 'end') over earlier as last_end,
        max(time) filter (where means = 'requeue') over earlier as last_requeue,
        max(time) filter (where means = 'submit') over earlier as last_submit,
        max(time) over earlier as last_moment,
        max(time) filter (where means in ('start', 'launch')) over earlier_on_clock as last_own_start,
        max(time) over earlier_on_clock as last_own_moment
    from distinct_starts
    window
        earlier as (
            partition by unit order by time, means desc, clock rows between unbounded preceding and 1 preceding
        ),
        earlier_on_clock as (
            partition by unit, clock order by time, means desc rows between unbounded preceding and 1 preceding
        )
),

-- The id now means another job: it is submitted anew, or turns up long after its job was over.
new_jobs as (
    select
        *,
        last_end is not null and coalesce(last_requeue < coalesce(last_start, '-infinity'), true)
        and last_end >= coalesce(last_start, last_end) as was_over,
        coalesce(
            (is_start or means = 'submit') and seconds_between(last_submit, time) > 10 is not false and (
                (means = 'submit' and role = 'controller' and seconds_between(last_own_moment, time) > 3)
                or (means = 'submit' and was_over and seconds_between(last_moment, time) > 600)
                or (was_over and last_moment = last_end and time - last_moment > interval 7 days)
                or (means = 'submit' and time - last_moment > interval 90 days)
            ),
            false
        ) as opens_job
    from looking_back
),

numbered_jobs as (
    select
        *,
        1 + count(*) filter (where opens_job) over so_far as reuse,
        coalesce(max(time) filter (where opens_job) over so_far, '-infinity') as job_from
    from new_jobs
    window so_far as (partition by unit order by time range between unbounded preceding and current row)
),

-- A start opens a new run when the one before is known to be over, or the same log has already shown a start.
new_runs as (
    select
        *,
        if(last_start >= job_from, last_start, null) as run_start,
        is_start and not opens_job and seconds_between(run_start, time) >= 3 is not false and coalesce(
            greatest(last_end, last_requeue) >= coalesce(run_start, job_from)
            or seconds_between(run_start, last_submit) >= 2
            or (
                role != 'record'
                and seconds_between(last_own_start, time) >= 3
                and last_own_start >= greatest(job_from, run_start - interval 3 seconds)
            ),
            false
        ) as opens_run
    from numbered_jobs
),

jobs_of_id as (
    select
        unit,
        reuse,
        job_from,
        coalesce(max(time) filter (where is_start), job_from) as last_run_start,
        list(time order by time) filter (where opens_run) as later_starts,
        list(time order by time) filter (
            where means = 'requeue' or (means = 'submit' and role = 'record' and seconds_between(run_start, time) >= 2)
        ) as requeues
    from new_runs
    group by unit, reuse, job_from
),

-- Runs that are known only by their order: rows with no times, overwritten files, a document's list of executions.
placed as (
    select
        unit,
        max(if(place > 0, place, 1 - place)) as runs
    from (
        select
            unit,
            place
        from id_records
        union all
        select
            unit,
            place
        from job_sections
    )
    semi join multi_run_ids using (unit)
    group by unit
),

cuts as (
    select
        multi_run_ids.unit,
        coalesce(jobs_of_id.reuse, 1) as reuse,
        coalesce(jobs_of_id.job_from - interval 2 seconds, '-infinity') as job_from,
        coalesce(
            lead(jobs_of_id.job_from) over (partition by multi_run_ids.unit order by jobs_of_id.reuse)
            - interval 2 seconds,
            'infinity'
        ) as job_to,
        [start - interval 1 second for start in coalesce(jobs_of_id.later_starts, [])] as run_cuts,
        [time for time in jobs_of_id.requeues if time >= jobs_of_id.last_run_start][1] - interval 1 second as wait_from,
        if(job_to = 'infinity', greatest(placed.runs - len(run_cuts) - 1, 0), 0) as unseen_runs,
        unseen_runs + len(run_cuts) + 1 as runs
    from multi_run_ids
    left join jobs_of_id using (unit)
    left join placed using (unit)
),

numbered as (
    select
        *,
        unnest(generate_series(1, runs + (wait_from is not null)::integer)) as attempt
    from cuts
)

select
    unit,
    reuse,
    attempt::integer as attempt,
    job_from,
    job_to,
    text_number(concat_ws('/', unit, reuse, attempt)) as run,
    attempt > runs as is_waiting,
    if(is_waiting, null, attempt - runs)::integer as runs_back,
    case
        when is_waiting or attempt <= unseen_runs then 'infinity'
        when attempt = unseen_runs + 1 then job_from
        else run_cuts[attempt - unseen_runs - 1]
    end as run_from,
    if(attempt >= runs, job_to, run_cuts[greatest(attempt - unseen_runs, 1)]) as run_to,
    -- What happens in the queue after the last requeue belongs to the wait, not to the run.
    if(is_waiting, wait_from, run_from) as queue_from,
    if(attempt = runs, coalesce(wait_from, job_to), run_to) as queue_to
from numbered
