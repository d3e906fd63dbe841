-- One row is a run that some line says was ended or requeued, with the state that the best such line gives.
-- Reads: job_events
-- Empty without: event_lines
-- View.
select
    job_events.run,
    min(job_events.time) filter (where sources.role = 'controller') as controller_time,
    min(job_events.time) as end_time,
    arg_min(rules.state, (standings.rank, confidence_rank(rules.confidence)))
    filter (where sources.role = 'controller') as controller_state,
    arg_min(rules.state, (job_events.source = 'job_output', standings.rank, confidence_rank(rules.confidence)))
        as state,
    bool_or(job_events.means = 'requeue') as is_requeued,
    bool_or(
        rules.state is not null
        and standings.name != 'never_ran'
        and (rules.cause != 'cancelled' or sources.role != 'controller')
    ) as was_running
from job_events
inner join knowledge.rules on job_events.rule = rules.name
inner join knowledge.sources on job_events.source = sources.name
left join knowledge.standings on rules.standing = standings.name
where job_events.means in ('end', 'requeue')
group by job_events.run
