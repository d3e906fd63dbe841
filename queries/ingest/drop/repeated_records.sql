-- Removes new records that an earlier ingest already stored.
-- Records with no times are all kept: equal ones may be different runs, which only their order tells apart.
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
