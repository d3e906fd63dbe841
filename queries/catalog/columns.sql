-- One row is a column of the table or view $name.
select
    column_name as name,
    data_type as type,
    comment
from duckdb_columns()
where
    database_name = current_database()
    and lower(schema_name || '.' || table_name) in (lower($name), 'main.' || lower($name))
order by column_index;
