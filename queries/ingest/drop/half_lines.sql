-- Removes a file's unfinished last line if another file has the whole line.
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
