-- One row is one node of one of these host lists. Many runs share a list, so callers pass each only once.
create macro hosts_in(host_lists) as table (
    select
        nodes,
        unnest(expand_hosts(nodes)) as node
    from (select unnest(host_lists) as nodes)
);

create view attempt_nodes as
select
    attempts.job_key,
    attempts.cluster,
    attempts.job_id,
    attempts.attempt,
    hosts.node
from attempts
inner join hosts_in((select list(distinct runs.nodes) from attempts as runs)) as hosts using (nodes);

comment on view attempt_nodes is 'One row is one node of one run.';
comment on column attempt_nodes.job_key is 'Identifies the job across clusters and reused ids. Join on it.';
comment on column attempt_nodes.cluster is 'The cluster''s name; null when no source gives one.';
comment on column attempt_nodes.job_id is 'The id as sacct prints it.';
comment on column attempt_nodes.attempt is 'Which run of the job, from 1.';
comment on column attempt_nodes.node is 'The node.';
