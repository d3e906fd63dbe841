-- One row is one node of one host list in a relation's column `nodes`. Many runs share a list, so each is expanded once.
create macro hosts_in(relation) as table
select
    nodes,
    unnest(expand_hosts(nodes)) as node
from (select distinct nodes from query_table(relation));

create view attempt_nodes as
select
    attempts.job_key,
    attempts.cluster,
    attempts.job_id,
    attempts.attempt,
    hosts.node
from attempts
inner join hosts_in('attempts') as hosts using (nodes);

comment on view attempt_nodes is 'One row is one node of one run.';
comment on column attempt_nodes.job_key is 'Identifies the job across clusters and reused ids. Join on it.';
comment on column attempt_nodes.cluster is 'The cluster''s name; null when no source gives one.';
comment on column attempt_nodes.job_id is 'The id as sacct prints it.';
comment on column attempt_nodes.attempt is 'Which run of the job, from 1.';
comment on column attempt_nodes.node is 'The node.';
