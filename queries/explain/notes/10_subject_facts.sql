-- One row is a line of a daemon's log that names a subject.
create or replace temp table subject_lines as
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
    log_lines.*,
    rules.means
from facts.log_lines
inner join numbers using (cluster_id, job)
inner join knowledge.rules on log_lines.rule = rules.name and rules.means is not null
where
    coalesce(log_lines.time >= numbers.from_time and log_lines.time < numbers.to_time, true)
    and case
        when log_lines.task is not null then log_lines.task = numbers.task or log_lines.raw = numbers.raw_id
        else log_lines.job = numbers.raw_id or rules.means = 'submit'
    end;

-- One row is an output or results file of a subject.
create or replace temp table subject_files as
select distinct
    subjects.job_key,
    files.file_id,
    files.path,
    files.kind,
    files.modified_time,
    files.lines
from subjects
inner join derived.output_jobs
    on
        subjects.cluster_id = output_jobs.cluster_id
        and list_contains(
            [subjects.job_id, subjects.raw_id::varchar],
            coalesce(output_jobs.named_id, output_jobs.job || coalesce(output_jobs.task, ''))
        )
        and output_jobs.job in (subjects.job, subjects.raw_id)
inner join facts.files using (file_id);

create or replace temp table subject_findings as
select
    findings.*,
    findings.attempt >= subjects.attempts as is_of_last_run
from derived.findings
inner join subjects using (job_key);

create or replace temp table subject_statuses as
select exit_statuses.*
from derived.exit_statuses
inner join subjects using (job_key)
where exit_statuses.attempt >= subjects.attempts;

-- One row is a sentence of an explanation. `section` is why, do or also.
create or replace temp table notes (
    job_key varchar,
    section varchar,
    position integer,
    note varchar,
    command varchar
);
