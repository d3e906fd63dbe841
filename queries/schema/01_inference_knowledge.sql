-- One row is one thing that can become of an inference request.
create table knowledge.request_outcomes (
    name varchar,
    rule varchar,  -- the rule that recognises it in an error's text
    is_retryable boolean,
    meaning varchar,  -- completes "3 requests ..."
    advice varchar
);

-- One row is one documented event of llm-inference.
create table knowledge.tool_events (
    name varchar,
    exit_code integer,
    cause varchar,
    standing varchar,
    meaning varchar,
    advice varchar
);

-- One row is one exit code of llm-inference. Named by the code.
create table knowledge.tool_exits (
    name varchar,
    meaning varchar,
    advice varchar
);

-- One row is one of Slurm's reasons for refusing or not launching something, with advice that replaces the rule's.
create table knowledge.slurm_errors (
    name varchar,
    pattern varchar,
    owner varchar,
    advice varchar
);
