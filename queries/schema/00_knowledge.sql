-- Schema `knowledge` holds knowledge/*.toml and the meanings of the rules.
-- Like everything outside `facts`, it is made anew by a rebuild.
create schema knowledge;

-- One row is one cause.
create table knowledge.causes (
    name varchar,
    owner varchar,
    can_be_clusters varchar,  -- always, if_shared or if_unexplained; see causes.toml
    meaning varchar,
    advice varchar
);

-- One row is what a rule's match means. In `summary` and `advice`, {field} stands for a field of the match.
create table knowledge.rules (
    name varchar,
    means varchar,  -- its part in a job's or node's life, or in a program's output
    scheduler varchar,  -- whose line it is; null for a program's or the kernel's
    source varchar,  -- the log that it proves, where only one has such lines
    is_status boolean,  -- it gives the exit status of a job or a step
    is_node_event boolean,
    stops varchar,  -- job or step, where the scheduler says in a job's output that it stops one
    state varchar,  -- the state that it leaves the run in, if it ends one
    cause varchar,
    standing varchar,
    confidence varchar,
    owner varchar,  -- where it differs from the cause's
    can_befall_waiting boolean,  -- after a requeue it speaks of the wait, and not of the run before
    incident varchar,  -- the kind of node incident that it opens
    topic varchar,  -- what it tells an administrator, apart from any job
    traits varchar[],
    is_of_engine boolean,  -- `means` is a phase or a failure of a vLLM engine
    summary varchar,
    advice varchar,  -- one item a line
    engine_advice varchar,  -- replaces `advice` when the error killed a vLLM engine; empty for none
    group_by varchar  -- the field that tells one failure of this rule from another
);

-- One row is a rule that matches no line of text: SQL infers it from a record, an exit status or an incident.
create table knowledge.inferences (
    name varchar,
    job_state varchar,  -- it applies to every job in this state
    step_state varchar,  -- or to every step in this one
    cause varchar,
    standing varchar,
    confidence varchar,
    owner varchar,  -- where it differs from the cause's
    summary varchar,
    advice varchar
);

-- One row is a sentence, or a part of one, that SQL puts into a summary or into advice.
create table knowledge.phrases (
    name varchar,
    text varchar
);

-- One row is one level of precedence among findings.
create table knowledge.standings (
    name varchar,
    rank integer,  -- the lowest is the root; null is never the root
    spoils_success boolean,  -- it is the root even when the scheduler says COMPLETED
    may_be_hidden boolean,  -- when the scheduler says COMPLETED, it is the job's hidden failure
    meaning varchar
);

-- One row is one family of pending reasons. The matching row with the lowest `priority` applies.
create table knowledge.reasons (
    name varchar,
    pattern varchar,  -- a regular expression for the whole reason, in any letter case
    priority integer,
    outlook varchar,  -- starts (waiting is enough), needs_action, never, or ended
    caps varchar[],  -- the settings that give rise to it, each as scope.key of facts.queue_settings
    meaning varchar,
    command varchar,
    advice varchar
);

-- One row is one job state.
create table knowledge.states (
    name varchar,
    phase varchar,  -- queued, running or ended
    meaning varchar,
    advice varchar
);

-- One row is one signal number, real or one of Slurm's placeholders, such as 125 for out of memory.
create table knowledge.signals (
    name varchar,
    number integer,
    is_real boolean,
    description varchar,  -- as shells and srun print it
    cause varchar,
    meaning varchar
);

-- One row is advice for a cause that replaces the general advice under one scheduler. Named `scheduler:cause`.
create table knowledge.scheduler_advice (
    name varchar,
    advice varchar
);

-- One row is the site's own advice for a cause, from the configuration file. Named by the cause.
create table knowledge.site_advice (
    name varchar,
    advice varchar
);

-- One row is one user of the passwd file that the configuration names.
create table knowledge.users (
    uid bigint,
    name varchar
);

-- One row is what one exit code means by convention. Named by the code.
create table knowledge.exit_codes (
    name integer,
    meaning varchar,
    lost_128 varchar  -- how often sacct prints it for a code that is 128 higher
);

-- One row is one scheduler. grammars/scheduler.py describes the columns.
create table knowledge.schedulers (
    name varchar,
    is_default boolean,
    has_slurm_commands boolean,
    has_short_ids boolean
);

-- One row is one kind of source.
create table knowledge.sources (
    name varchar,
    scheduler varchar,  -- the only scheduler that writes it
    role varchar,  -- controller, node, record or other
    trust integer  -- where sources differ, the lowest is believed
);

-- One row is one kind of node incident, with the drain reasons that mean it. Any other reason is of kind admin.
create table knowledge.drain_reasons (
    name varchar,
    pattern varchar,
    meaning varchar,
    advice varchar
);

-- One row is a drain reason that has better advice than its kind.
create table knowledge.drain_advice (
    name varchar,
    pattern varchar,
    meaning varchar,
    advice varchar
);

create table knowledge.hints (
    name varchar,
    rank integer,
    pattern varchar,
    advice varchar
);
