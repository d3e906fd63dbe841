-- Replaces the raw ids that follow from nodes' launches, and has the jobs on both sides derived again.
-- Reads: matched_aliases, rematched_aliases
-- Empty without: rematched_aliases
insert into touched
select
    cluster_id,
    unnest([job, raw])
from rematched_aliases;

delete from derived.aliases
where is_matched;

insert into derived.aliases by name
select
    *,
    true as is_matched
from matched_aliases;
