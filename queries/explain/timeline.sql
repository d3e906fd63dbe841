-- One row is a line of a subject's timeline. At most $most a job: findings first, then statuses, then the rest.
with lines as (
    select
        job_key,
        time,
        source,
        file_id,
        line_no,
        text,
        role,
        case when is_chosen and is_of_last_run then 0 when role = 'root' and is_of_last_run then 1 else 3 end as weight
    from subject_findings
    union all by name
    select
        job_key,
        time,
        source,
        file_id,
        line_no,
        message as text,
        case
            when means in ('start', 'grant', 'requeue') or means like '%status' then 2 when
                means in ('submit', 'end', 'kill')
                then 4
            else 5
        end as weight
    from subject_lines
    where
        means in ('submit', 'start', 'grant', 'launch', 'end', 'requeue', 'kill', 'kill_refused')
        or rule = 'cgroup_vanished'
        or means in ('exit_status', 'signal_status') or (means = 'wait_status' and step = 'batch' and detail != '0')
    union all by name
    select
        subjects.job_key,
        job_records.end_time as time,
        job_records.source,
        job_records.file_id,
        job_records.line_no,
        concat_ws(
            ' ',
            job_records.job_id,
            job_records.state,
            'ExitCode=' || if(job_records.state = 'PENDING', null, job_records.exit_status),
            'Reason=' || if(job_records.state = 'PENDING', job_records.reason, null)
        ) as text,
        if(job_records.source = 'sacct' or not subjects.has_failed, 2, 5) as weight
    from facts.job_records
    inner join subjects using (cluster_id, job, job_id)
    where
        job_records.step is null
        and coalesce(job_records.end_time >= subjects.from_time and job_records.end_time < subjects.to_time, true)
),

once as (
    select * from lines
    qualify row_number() over (partition by job_key, file_id, line_no order by weight, role) = 1
),

-- Node logs and job output repeat each other, as do dumps.
distinct_texts as (
    select * from once
    qualify row_number() over (
        partition by job_key, text[-60:], if(source in ('slurmctld', 'spurctld'), date_trunc('second', time), null)
        order by weight, time nulls last, file_id, line_no
    ) = 1
),

-- Five sources that say the same would push out the story.
weighed as (
    select
        * replace (
            case
                when weight = 1 and row_number() over (
                    partition by job_key, weight
                    order by source in ('sacct', 'scontrol', 'jobcomp'), length(text), line_no
                ) > 2 then 6
                when weight = 3 and row_number() over (partition by job_key, weight order by time, line_no) > 2 then 6
                else weight
            end as weight
        ),
        max(time) over (partition by job_key) as last_time
    from distinct_texts
),

shown as (
    select * from weighed
    where weight < 6
    qualify row_number() over (partition by job_key order by weight asc, time desc nulls first, line_no asc) <= $most
)

select
    shown.job_key,
    shown.time,
    shown.source,
    files.path,
    shown.line_no,
    shown.text,
    shown.role
from shown
inner join facts.files using (file_id)
-- What the program printed has no time, and came before the end. Records are cut to whole seconds and written last.
order by
    shown.job_key,
    date_trunc('second', coalesce(shown.time, if(shown.source = 'job_output', shown.last_time, null))) nulls last,
    shown.source != 'job_output',
    shown.source in ('sacct', 'scontrol', 'jobcomp'),
    shown.time,
    files.path,
    shown.line_no
