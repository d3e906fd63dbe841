-- Tidies the facts of this ingest.

-- A record that an earlier ingest stored. Without times, rows are told apart only by their order, and all stay.
delete from facts.job_records
where rowid in (
    with new_records as not materialized (
        select
            rowid as row_id,
            * exclude (file_id, line_no, load_id)
        from facts.job_records
        where load_id = getvariable('load_id') and coalesce(submit_time, start_time, end_time) is not null
    ),

    old_records as (
        select * exclude (file_id, line_no, load_id) from facts.job_records
        where load_id < getvariable('load_id') and job in (select new_records.job from new_records)
    ),

    candidates as (select * from new_records semi join old_records using (job))

    select row_id from candidates
    where
        md5_number(to_json(struct_pack(*columns(* exclude (row_id))))::varchar)
        in (select md5_number(to_json(struct_pack(*columns(*)))::varchar) from old_records)
);

-- Half a line, where another file has the whole of it.
create or replace temp table superseded_halves as
select
    half.rowid as row_id,
    half.cluster_id,
    half.job
from facts.log_lines as half
where
    half.is_unfinished and exists (
        select 1 from facts.log_lines as whole
        where
            whole.time = half.time
            and whole.source = half.source
            and whole.file_id != half.file_id
            and whole.message != half.message
            and starts_with(whole.message, half.message)
    );
insert into touched select
    cluster_id,
    job
from superseded_halves;
delete from facts.log_lines
where rowid in (select superseded_halves.row_id from superseded_halves);

-- Text in which nothing tells of a job, under a name that is not a job's output, is no log. None of it is kept.
update facts.files set kind = null, note = 'nothing in it was recognised'
where
    load_id = getvariable('load_id') and kind = 'job_output' and name_rule is null and options is null
    and file_id not in (
        select output_lines.file_id
        from facts.output_lines
        inner join knowledge.rules on output_lines.rule = rules.name
        where
            output_lines.job is not null or rules.cause is not null
            or starts_with(rules.sign, 'engine_')
            or rules.sign in ('tool_event', 'task_exit', 'task_signal', 'process_signal')
    );
delete from facts.output_lines
where
    file_id in (
        select files.file_id from facts.files
        where files.kind is null and files.load_id = getvariable('load_id')
    );
