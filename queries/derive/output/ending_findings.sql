-- One row is the finding from a program's normal ending, where no work or error follows it.
-- Reads: normal_endings, output_errors, runs_with_engines
-- Empty without: normal_endings
with most_lines as (
    -- How many ordinary lines may follow before they are taken for another program's.
    select
        10 as after_ending,
        30 as after_heading_of_figures
)

select
    endings.run,
    'success' as cause,
    endings.rule,
    'finished' as standing,
    'likely' as confidence,
    endings.file_id,
    endings.line_no,
    endings.message as text,
    rules.summary
from normal_endings as endings
cross join most_lines
inner join knowledge.rules on endings.rule = rules.name
anti join runs_with_engines using (run)
anti join output_errors as errors
    on endings.stream = errors.stream and endings.position < errors.position and not errors.is_survived
where
    -- Trainers draw their finished bar once more.
    endings.work_after <= if(list_contains(rules.traits, 'precedes_figures'), 2, 0)
    and endings.plain_after
    <= if(list_contains(rules.traits, 'precedes_figures'), most_lines.after_heading_of_figures, most_lines.after_ending)
