-- Findings beside the root.
insert into notes by name
select
    findings.job_key,
    'also' as section,
    20 as position,
    format(
        '{} ({}): {}',
        findings.cause,
        if(findings.role = 'side', 'not the cause', 'followed from it'),
        coalesce(findings.summary, findings.text)
    ) as note
from subject_findings as findings
inner join subjects using (job_key)
where findings.is_of_last_run and findings.cause not in (subjects.cause, 'kill_task_failed')
qualify
    row_number()
        over (partition by findings.job_key, findings.cause order by findings.role, findings.line_no, findings.rule)
    = 1;

-- The most exact advice that there is: in the job's own numbers, the rule's, the scheduler's, the cause's.
insert into notes by name
select
    subjects.job_key,
    'do' as section,
    11 as position,
    coalesce(
        chosen.advice,
        if(
            subjects.job_key in (
                select notes.job_key from notes
                where notes.section = 'do' and notes.position <= 10
            ), null, coalesce(scheduler_advice.advice, causes.advice
            )
        )
    ) as note
from subjects
inner join knowledge.causes on subjects.cause = causes.name
left join knowledge.scheduler_advice on subjects.scheduler || ':' || subjects.cause = scheduler_advice.name
left join (
    select * from subject_findings
    where is_chosen and is_of_last_run
) as chosen
    using (job_key)
where subjects.cause != 'success' and not (subjects.cause = 'kill_task_failed' and chosen.advice is null)
qualify row_number() over (partition by subjects.job_key order by chosen.attempt desc) = 1;

insert into notes by name
select
    subjects.job_key,
    'do' as section,
    15 as position,
    site_advice.advice as note
from subjects
inner join knowledge.site_advice on subjects.cause = site_advice.name;

insert into notes by name
select
    job_key,
    'do' as section,
    40 as position,
    'Its output file was not in the input; give it to swhy for a closer answer.' as note
from subjects
anti join subject_files using (job_key)
where cause in ('app_error', 'crash', 'bad_command', 'signal') and has_slurm_commands;
