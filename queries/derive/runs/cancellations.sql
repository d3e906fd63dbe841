-- One row is a run that a request to cancel ended. A request counts only while the job is alive and nothing else ends
-- it: it may carry a harmless signal, or come after the end.
-- Reads: kill_requests, run_facts, endings, run_periods
-- Empty without: kill_requests
with targets as (
    select
        run_facts.run,
        kill_requests.*
    from kill_requests inner join run_facts using (unit)
    where kill_requests.task[2] != '[' is not false or not run_facts.is_started
    union
    select
        run_facts.run,
        kill_requests.*
    from kill_requests
    inner join run_facts on kill_requests.job = run_facts.parent_id
    where case
        when kill_requests.task is null then true
        when
            not is_one_task(kill_requests.task)
            then is_in_tasks(job_task(run_facts.job_id, run_facts.parent_id), kill_requests.task)
    end
),

weighed as (
    select
        targets.*,
        run_facts.uid as owner_uid,
        run_facts.recorded_state,
        coalesce(run_facts.end_time, endings.end_time, run_facts.noticed_end_time) as ended,
        -- The repeated hour at the end of summer time can put the end an hour before the request.
        seconds_between(targets.time, ended) as seconds_to_end,
        case
            when coalesce(run_facts.controller_state, 'CANCELLED') != 'CANCELLED' then false
            when run_facts.recorded_state = 'CANCELLED' then seconds_to_end >= -2 is not false
            when endings.is_logged_by_controller or run_facts.recorded_phase = 'ended'
                then
                    real_signal(endings.exit_code, endings.claim.signal) is not null and seconds_to_end between -1 and 5
            when run_facts.recorded_phase = 'running'
                then run_facts.start_time + to_seconds(run_facts.recorded_seconds - 60) < targets.time is not false
            else not run_facts.is_requeued and seconds_to_end >= -2 is not false
        end as is_effective
    from targets
    inner join run_facts using (run)
    left join endings using (run)
    left join run_periods using (run)
    where
        coalesce(targets.time >= run_periods.queue_from and targets.time < run_periods.queue_to, true)
        and coalesce(targets.time >= run_facts.submit_time - interval 1 second, true)
)

select
    run,
    source,
    file_id,
    line_no,
    time,
    rule,
    text,
    uid,
    owner_uid,
    recorded_state = 'CANCELLED' as is_confirmed
from weighed
where is_effective
qualify row_number() over (partition by run order by abs(seconds_to_end), time, uid) = 1
