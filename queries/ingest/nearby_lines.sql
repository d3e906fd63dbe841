-- One row is a stored line that could be in the incoming batch. The three kinds of time have a branch each, so that
-- DuckDB can skip most of the table.
create or replace temp table nearby_lines as
with same_streams as not materialized (
    select
        rowid as row_id,
        cluster_id,
        source,
        node,
        stamp,
        prefix_job,
        prefix_step,
        level,
        message,
        occurrence,
        time
    from facts.log_lines
    where
        list_contains($sources::varchar[], source)
        and (
            node is null
            or list_contains($nodes::varchar[], node)
            or list_count($nodes::varchar[]) < len($nodes::varchar[])
        )
)

select * from same_streams
where stamp is null and time between $first_time::timestamp and $last_time::timestamp
union all
-- For a stamp with no year, `time` rests on a guess, so such lines are compared by `stamp` alone.
select * replace (null as time) from same_streams
where stamp between $first_stamp::varchar and $last_stamp::varchar
union all
select * from same_streams
where $has_timeless and stamp is null and time is null
