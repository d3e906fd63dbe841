-- Memory and time requests that keep proving too small, and a figure that was enough where the history shows one.
-- One row is one user's job name at one --mem or --time. At least three such jobs ran out and they are half of those
-- tried, or at least ten did and they are a quarter or are tasks of one array.
-- `enough` comes from the smallest larger request at which that work only succeeded: its peak use plus 25%, or the
-- request itself.
with asked as (
    select
        scoped_jobs.cluster,
        scoped_jobs.user_name,
        scoped_jobs.job_name,
        scoped_jobs.in_period,
        scoped_jobs.parent_id,
        scoped_jobs.cpu_hours,
        scoped_jobs.gpu_hours,
        limits.resource,
        scoped_jobs.cause = limits.cause as ran_out,
        if(limits.resource = 'mem', scoped_jobs.memory_bytes, scoped_jobs.limit_seconds) as amount,
        if(limits.resource = 'mem', scoped_jobs.max_rss_bytes, scoped_jobs.elapsed_seconds) as used
    from scoped_jobs
    inner join (values ('mem', 'oom'), ('time', 'timeout')) as limits (resource, cause)
        on scoped_jobs.cause = 'success' or scoped_jobs.cause = limits.cause
    where scoped_jobs.is_selected and scoped_jobs.job_name is not null and amount > 0
),

levels as (
    select
        cluster,
        user_name,
        job_name,
        resource,
        amount,
        count(*) filter (in_period and ran_out) as jobs,
        count(*) filter (in_period) as of_jobs,
        list_max(map_values(histogram(parent_id) filter (in_period and ran_out))) as of_one_array,
        sum(cpu_hours) filter (in_period and ran_out) as cpu_hours,
        sum(gpu_hours) filter (in_period and ran_out) as gpu_hours,
        not bool_or(ran_out) as always_sufficed,
        max(used) as peak
    from asked
    group by cluster, user_name, job_name, resource, amount
),

remedies as (
    select
        *,
        min(amount) filter (always_sufficed) over larger as sufficed,
        arg_min_null(peak, amount) filter (always_sufficed) over larger as needed,
        if(needed > amount, least(sufficed, needed * 1.25), sufficed)::bigint as enough_amount
    from levels
    window larger as (
        partition by cluster, user_name, job_name, resource order by amount
        rows between 1 following and unbounded following
    )
)

select
    user_name,
    job_name,
    resource,
    if(resource = 'mem', format_memory(amount), format_duration(amount)) as requested,
    jobs,
    of_jobs,
    if(resource = 'mem', format_memory(enough_amount), format_duration(ceil(enough_amount / 300) * 300)) as enough,
    round(cpu_hours, 1) as cpu_hours,
    round(gpu_hours, 1) as gpu_hours,
    cluster
from remedies
where (jobs >= 3 and jobs >= of_jobs / 2) or (jobs >= 10 and jobs >= of_jobs / 4) or of_one_array >= 10
order by jobs desc, user_name asc, job_name asc, resource asc, amount asc
