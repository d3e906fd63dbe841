-- One row is a line of a daemon's log that tells a step in a subject's life.
-- Empty without: facts.log_lines
with numbers as (
    select
        job_key,
        cluster_id,
        raw_id,
        job_task(job_id, job) as task,
        from_time,
        to_time,
        unnest(list_distinct([job, raw_id])) as job
    from subjects
)

select
    numbers.job_key,
    log_lines.time,
    log_lines.source,
    log_lines.file_id,
    files.path,
    log_lines.line_no,
    log_lines.message as text,
    log_lines.rule,
    rules.means,
    sources.role = 'controller' as is_from_controller
from facts.log_lines
inner join numbers using (cluster_id, job)
inner join knowledge.rules on log_lines.rule = rules.name
inner join facts.files using (file_id)
left join knowledge.sources on log_lines.source = sources.name
where
    coalesce(log_lines.time >= numbers.from_time and log_lines.time < numbers.to_time, true)
    and case
        when log_lines.task is not null then log_lines.task = numbers.task or log_lines.raw = numbers.raw_id
        else log_lines.job = numbers.raw_id or rules.means = 'submit'
    end
    and (
        rules.means in (
            'submit', 'start', 'grant', 'launch', 'end', 'requeue', 'kill', 'kill_refused',
            'exit_status', 'signal_status'
        )
        or (rules.means = 'wait_status' and log_lines.step = 'batch' and log_lines.detail != '0')
        or log_lines.rule = 'cgroup_vanished'
    )
order by log_lines.file_id, log_lines.line_no
