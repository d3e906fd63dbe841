-- One row is the rank and the node that a run's root error came from. Either is null where the output does not tell.
-- The root of a run whose ranks only lost touch is about another rank than the one that printed it.
-- Reads: output_roots, hidden_errors, error_blocks, rank_lines, rank_places, silent_ranks, runs
-- Empty without: rank_lines
with roots as (
    select * from output_roots
    where standing is not null
    union all by name
    from hidden_errors
),

-- An error that the ranks of several nodes share is no one node's.
culprits as (
    select
        errors.run,
        errors.file_id,
        errors.position,
        errors.position = roots.position and errors.file_id = roots.file_id as is_root,
        rank_of(errors.process, errors.message) as rank_no,
        task_of(errors.process) as task_no,
        try_cast(errors.fields ->> 'pid' as integer) as pid,
        node_of(errors.message) as node
    from error_blocks as errors
    inner join roots on errors.run = roots.run and errors.rule = roots.rule
    where
        roots.kind not in ('peer', 'wrapper') and errors.signal is not distinct from roots.signal
        and (is_root or (errors.is_closing and not errors.is_after_stop))
    union all by name
    select
        roots.run,
        true as is_root,
        silent_ranks.lowest as rank_no,
        silent_ranks.highest as last_rank,
        true as is_silent
    from roots
    inner join silent_ranks using (run)
    where roots.kind in ('peer', 'wrapper')
),

placed as (
    select
        culprits.run,
        coalesce(culprits.node, places.node) as node
    from culprits
    left join rank_places as places
        on
            culprits.run = places.run
            and case places.numbering
                when 'rank' then culprits.rank_no when 'task' then culprits.task_no else culprits.pid
            end between places.lowest and places.highest
    union all
    -- Hydra names the node just above the signal.
    select
        culprits.run,
        rank_lines.node
    from culprits
    inner join rank_lines
        on
            culprits.run = rank_lines.run and culprits.file_id = rank_lines.file_id
            and rank_lines.position = culprits.position - 1 and rank_lines.message like '=% RUNNING AT %'
    union all
    select
        roots.run,
        nullif(regexp_extract(roots.message, 'by remote peer ([A-Za-z][\w.-]*)', 1), '') as node
    from roots
    anti join silent_ranks using (run)
    where roots.kind = 'peer'
),

first_peers as (
    select
        run,
        min(position) as position
    from error_blocks
    where kind = 'peer'
    group by run
),

-- Failing that, a launcher may have reported a death on just one node, before any rank lost its peer and died too.
reported as (
    select
        roots.run,
        rank_lines.node
    from roots
    inner join rank_lines using (run)
    left join first_peers using (run)
    anti join placed on roots.run = placed.run and placed.node is not null
    where
        roots.kind <> 'peer' and (
            first_peers.run is null or roots.kind = 'signal'
            or (
                rank_lines.file_id = roots.file_id
                and rank_lines.position between roots.position and first_peers.position
            )
        )
        and (rank_lines.message not like '%: Killed' or roots.signal = 9)
        and rank_lines.message not like '%: Terminated' and (rank_lines.extra ->> 'ranks') is null
        and (
            rank_lines.means in ('task_exit', 'task_signal', 'child_signal', 'wrapper', 'rank_place')
            or rank_lines.message like '=% RUNNING AT %'
        )
),

named as (
    select
        run,
        min(node) as node,
        split_part(min(node), '.', 1) as short_name
    from (
        from placed
        union all
        from reported
    )
    group by run
    having count(distinct split_part(node, '.', 1)) = 1
)

select
    roots.run,
    nullif(concat_ws('-', culprits.rank_no, nullif(culprits.last_rank, culprits.rank_no)), '') as ranks,
    culprits.is_silent is true as is_silent,
    count_hosts(runs.nodes) as node_count,
    -- Output cannot blame a node that its job did not have.
    case
        when not regexp_matches(named.node, '^\w[\w.-]*$') then null
        when runs.nodes is null or list_contains(expand_hosts(runs.nodes), named.short_name) then named.short_name
        when list_contains(expand_hosts(runs.nodes), named.node) then named.node
    end as node
from roots
inner join runs using (run)
left join named using (run)
left join culprits on roots.run = culprits.run and culprits.is_root
