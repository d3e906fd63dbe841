-- Whose jobs lost the most hours.
-- `jobs` counts those that lost the row's hours, and `failed_jobs` those of them that were not requeued.
-- percent_change compares the hours lost with those of the period before.
-- Without --since it compares the last week with the one before.
-- The hours leave out `unsized_runs`. Where those could change the ranking, the rows go by jobs and have no share.
select
    user_name,
    columns('^(jobs|runs|[cg]pu_hours|percent_|unsized|failed_jobs)')
from costs
where dimension = 'user'
order by cost desc, jobs desc, user_name asc
