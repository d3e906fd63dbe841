-- Replaces the raw ids that follow from nodes' launches.
-- Reads: matched_aliases, rematched_aliases
-- Empty without: rematched_aliases
delete from derived.aliases
where is_matched;

insert into derived.aliases by name
select
    *,
    true as is_matched
from matched_aliases;
