-- One row is a file that was read as a log or a listing, and a job whose record in another file names it as its output.
with recorded_paths as (
    select
        file_id,
        user_name,
        start_time,
        unnest([stdout_path, stderr_path]) as path
    from facts.job_records
    where stdout_path is not null or stderr_path is not null
)

select distinct
    files.file_id,
    files.path,
    files.kind,
    files.owner,
    recorded_paths.user_name,
    files.path = recorded_paths.path as is_same_path
from recorded_paths
inner join facts.files on parse_filename(recorded_paths.path) = parse_filename(files.path)
where
    files.kind not in ('job_output', 'results') and (files.options ->> 'kind') is null
    and is_same_place(files.path, recorded_paths.path)
    and files.file_id != recorded_paths.file_id
    and coalesce(files.modified_time >= recorded_paths.start_time - interval 1 day, true)
