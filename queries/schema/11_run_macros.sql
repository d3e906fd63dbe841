-- An order in which `rank` counts before `freshness`. As one number it is much quicker than a row of values.
create macro ranked_first(rank, freshness) as (rank::hugeint << 100) + freshness;

-- Listings cut long values, so the longest is the whole one.
create macro uncut(text, freshness) as arg_max(text, ranked_first(length(text), freshness));

-- What a group of lines says of their job. `if` inside an aggregate is several times quicker than `filter`.
create macro sum_up_lines(job, task, step, means, time, node, hosts, uid, code, amount, detail) as struct_pack(
    parent_id := max(if(is_one_task(task), job, null)),
    task := max(if(is_one_task(task), task, null)),
    submit_time := min(if(means in ('submit', 'grant'), time, null)),
    start_time := min(if(means in ('start', 'grant'), time, null)),
    launch_time := min(if(means in ('launch', 'step_launch'), time, null)),
    last_submit_time := max(if(means = 'submit', time, null)),
    last_start_time := max(if(means in ('start', 'grant', 'launch'), time, null)),
    first_end_time := min(if(is_ending(means, step), time, null)),
    last_time := max(time),
    nodes := max(if(means in ('start', 'grant'), hosts, null)),
    partition := max(if(means = 'start', detail, null)),
    cpus := max(if(means = 'start', amount, null)),
    memory_megabytes := max(if(means = 'memory_limit', amount, null)),
    uid := max(if(means in ('launch', 'step_launch'), uid, null)),
    logging_node := min(node),
    is_submitted := bool_or(means in ('submit', 'grant')),
    is_started := bool_or(
        means not in ('submit', 'note', 'kill', 'end', 'refusal', 'job_state', 'signal_status')
        or step is not null
        or (means = 'signal_status' and code != 126)
    )
);

-- A time in the zone of the job's most trusted source, on a clock that does not go back when summer time ends.
-- `shift` is from clock_shifts, and `fold` is a row of clock_folds.
create macro steady_time(time, file_id, line_no, shift, fold) as time + to_seconds(coalesce(shift, 0)) + case
    when fold.after_time is null then interval 0 hours
    when file_id = fold.file_id then if(line_no >= fold.line_no, interval 1 hour, interval 0 hours)
    when time + to_seconds(coalesce(shift, 0)) < fold.after_time - interval 5 seconds then interval 0 hours
    when
        time + to_seconds(coalesce(shift, 0))
        between fold.first_before_time - interval 5 seconds and fold.before_time + interval 5 seconds
        then interval 0 hours
    else interval 1 hour
end;

-- The time that really passed between two readings of the cluster's clock. A reading in the hour that is repeated when
-- summer time ends is taken as the later moment, so the end is also tried as the earlier one. The shorter time wins.
create macro moment(time) as timezone(coalesce(getvariable('timezone'), 'UTC'), time);
create macro real_seconds(earlier, later) as least(
    seconds_between(moment(earlier), moment(later)),
    list_min([
        seconds for seconds in [seconds_between(moment(earlier), moment(later - interval 1 hour)) + 3600]
        if seconds > -2
    ])
);
