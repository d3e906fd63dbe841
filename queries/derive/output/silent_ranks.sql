-- One row is a run whose ranks all timed out waiting, but for one rank or one node's ranks.
-- Reads: rank_lines, output_matches, runs
-- Empty without: rank_lines
with waiting as (
    select
        run,
        list(distinct rank_of(process, message)) filter (where rank_of(process, message) < 100000) as ranks
    from output_matches
    inner join knowledge.rules on output_matches.rule = rules.name
    where list_contains(rules.traits, 'waits_for_ranks')
    group by run
),

seen as (
    select
        run,
        least(greatest(max(rank_no) + 1, max(try_cast(extra ->> 'ranks' as integer))), 100000) as ranks,
        count(extra ->> 'ranks') > 0 as is_stated
    from rank_lines
    semi join waiting using (run)
    group by run
),

counted as (
    select
        waiting.run,
        coalesce(runs.node_count, count_hosts(runs.nodes)) as nodes,
        -- Unless NCCL says how many ranks there are, each GPU may have one that this output does not show.
        if(seen.is_stated, seen.ranks, least(greatest(seen.ranks, runs.gpus), 100000)) as all_ranks,
        list_filter(range(all_ranks), lambda rank_no: not list_contains(waiting.ranks, rank_no)) as silent
    from waiting
    inner join seen using (run)
    inner join runs using (run)
    -- A line or two may be only a part of what was printed.
    where len(waiting.ranks) > 2 or seen.is_stated or runs.gpus = all_ranks
)

select
    run,
    silent[1] as lowest,
    silent[-1] as highest
from counted
where
    len(silent) = 1
    or (len(silent) * nodes = all_ranks and lowest % len(silent) = 0 and highest - lowest + 1 = len(silent))
