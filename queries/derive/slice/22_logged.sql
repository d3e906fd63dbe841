-- One row is a run, with what some lines say of it. `if` inside an aggregate is several times quicker than `filter`.
create or replace temp macro sum_up_runs(lines) as table
    select
        run,
        any_value(unit) as unit,
        max(if(is_one_task(task), job, null)) as parent_id,
        max(if(is_one_task(task), task, null)) as task,
        min(if(means in ('submit', 'grant'), time, null)) as submit_time,
        min(if(means in ('start', 'grant'), time, null)) as start_time,
        min(if(means in ('launch', 'step_launch'), time, null)) as launch_time,
        max(if(means = 'submit', time, null)) as last_submit_time,
        max(if(means in ('start', 'grant', 'launch'), time, null)) as last_start_time,
        min(if(is_ending(means, step), time, null)) as first_end_time,
        max(time) as last_time,
        max(if(means in ('start', 'grant'), hosts, null)) as nodes,
        max(if(means = 'start', detail, null)) as partition,
        max(if(means = 'start', amount, null)) as cpus,
        max(if(means = 'memory_limit', amount, null)) as memory_megabytes,
        max(if(means in ('launch', 'step_launch'), uid, null)) as uid,
        min(node) as logging_node,
        bool_or(means in ('submit', 'grant')) as is_submitted,
        bool_or(
            means not in ('submit', 'note', 'kill', 'end', 'refusal', 'job_state', 'signal_status')
            or step is not null
            or (means = 'signal_status' and code != 126)
        ) as is_started
    from query_table(lines)
    group by run;

create or replace temp view all_lines as
select * from milestones
union all by name
select * from marks;

create or replace temp table logged as select * from sum_up_runs(all_lines);
