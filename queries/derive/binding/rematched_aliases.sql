-- One row is a match of a task with a raw id that is new, or no longer holds.
-- Reads: matched_aliases, derived.aliases
-- Empty without: matched_aliases, derived.aliases
with stored as (
    select * exclude (file_id, is_matched) from derived.aliases
    where is_matched
)

(
    select * from matched_aliases
    except
    select * from stored
)
union
(
    select * from stored
    except
    select * from matched_aliases
)
