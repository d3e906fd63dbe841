create view events as
with lines as (
    select
        cluster_id,
        time,
        source,
        rule,
        job,
        task,
        raw,
        null as named_id,
        coalesce(hosts, node) as node,
        message,
        file_id,
        line_no
    from facts.log_lines
    where rule is not null
    union all
    select
        output_jobs.cluster_id,
        written_time(output_lines.extra ->> 'at') as time,
        'job_output' as source,
        output_lines.rule,
        output_jobs.job,
        output_jobs.task,
        output_jobs.raw,
        output_jobs.named_id,
        output_lines.hosts as node,
        output_lines.message,
        output_lines.file_id,
        output_lines.line_no
    from facts.output_lines
    left join derived.output_jobs
        on
            output_lines.file_id = output_jobs.file_id
            and output_lines.part = output_jobs.part
            and output_lines.position between output_jobs.first_position and output_jobs.last_position
    anti join knowledge.rules on output_lines.rule = rules.name and rules.means = 'suspect'
    where output_lines.rule is not null
),

-- A line names a job by its raw id or, for a task, by the id that sacct prints.
job_names as (
    select
        jobs.job_key,
        jobs.job_id,
        jobs.cluster,
        unnest(list_distinct([jobs.job_id, jobs.raw_id::varchar])) as name,
        coalesce(reused_ids.from_time, '-infinity') as from_time,
        coalesce(reused_ids.to_time, 'infinity') as to_time
    from jobs
    left join derived.reused_ids using (job_key)
)

select
    clusters.name as cluster,
    lines.time,
    lines.source,
    lines.rule,
    job_names.job_key,
    coalesce(job_names.job_id, lines.job || coalesce(lines.task, '')) as job_id,
    lines.node,
    lines.message as text,
    files.path,
    lines.line_no
from lines
inner join facts.files using (file_id)
inner join facts.clusters on files.cluster_id = clusters.cluster_id
left join job_names
    on
        clusters.name is not distinct from job_names.cluster
        and coalesce(lines.named_id, lines.raw::varchar, lines.job || coalesce(lines.task, '')) = job_names.name
        and coalesce(lines.time, '9999-01-01') >= job_names.from_time
        and coalesce(lines.time, '9999-01-01') < job_names.to_time;

comment on view events is 'One row is one recognised line of a log or of job output.';
comment on column events.cluster is 'The cluster''s name; null when no source gives one.';
comment on column events.time is 'When it was logged, if known.';
comment on column events.source is 'The kind of file.';
comment on column events.rule is 'The rule that matched.';
comment on column events.job_key is 'The job that it belongs to, if any.';
comment on column events.job_id is 'That job''s id.';
comment on column events.node is 'The nodes that it names, else the node that wrote it.';
comment on column events.text is 'The message.';
comment on column events.path is 'The file.';
comment on column events.line_no is 'The line in that file.';
