create or replace temp table chosen_files as select file_id from incoming
