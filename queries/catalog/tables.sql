-- One row is a public table or view, or one that a user added beside them.
with relations as (
    select
        database_name,
        schema_name,
        table_name as name,
        comment
    from duckdb_tables()
    union all
    select
        database_name,
        schema_name,
        view_name as name,
        comment
    from duckdb_views()
    where not internal
)

select
    name,
    comment
from relations
where database_name = current_database() and schema_name = 'main'
order by name;
