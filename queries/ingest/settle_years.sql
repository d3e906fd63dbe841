-- One row is a log with no year in its stamps, and how many years its guessed times are off.
-- A dated source settles the year if it has the same job on the same day or, for a kernel line, any job at that time.
create or replace temp table year_shifts as
with guessed as (
    select
        file_id,
        cluster_id,
        job,
        time,
        source,
        rule
    from facts.log_lines
    where
        file_id in (
            select files.file_id from facts.files
            where files.year_is_guessed
        )
        and rule is not null
        and stamp[1] >= 'A'
),

dated as not materialized (
    select
        cluster_id,
        job,
        time
    from facts.log_lines
    where job is not null and (stamp is null or stamp[1] < 'A')
    union all
    select
        cluster_id,
        job,
        coalesce(end_time, start_time, submit_time) as time
    from facts.job_records
),

pairs as (
    select
        guessed.file_id,
        guessed.time as guessed_time,
        dated.time as dated_time,
        2 * 86400 as tolerance
    from dated
    inner join guessed using (cluster_id, job)
    union all
    select
        guessed.file_id,
        guessed.time as guessed_time,
        dated.time as dated_time,
        900 as tolerance
    from dated
    inner join guessed
        on
            dated.cluster_id = guessed.cluster_id
            and (month(dated.time), day(dated.time)) = (month(guessed.time), day(guessed.time))
    where guessed.source = 'kernel' and guessed.job is null
),

votes as (
    select
        file_id,
        round(seconds_between(guessed_time, dated_time) / (365.25 * 86400))::integer as years
    from pairs
    where abs(seconds_between(guessed_time + to_years(years), dated_time)) <= tolerance
    group by file_id, years, guessed_time
)

select
    file_id,
    years
from votes
group by file_id, years
qualify row_number() over (partition by file_id order by count(*) desc, abs(years) asc) = 1;

update facts.log_lines set time = log_lines.time + to_years(year_shifts.years)
from year_shifts
where log_lines.file_id = year_shifts.file_id and year_shifts.years != 0 and log_lines.stamp[1] >= 'A';

update facts.files set
    year_is_guessed = false,
    first_time = files.first_time + to_years(year_shifts.years),
    last_time = files.last_time + to_years(year_shifts.years)
from year_shifts
where files.file_id = year_shifts.file_id;
