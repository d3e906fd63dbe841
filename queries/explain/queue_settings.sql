-- One row is a setting that bears on a waiting subject, as it was shown within an hour of the job's last listing.
-- Empty without: facts.queue_settings
with recursive waiting as (
    select
        subjects.job_key,
        subjects.cluster_id,
        subjects.user_name,
        subjects.account,
        subjects.partition,
        subjects.qos,
        max(records.uid)::varchar as uid,
        max(records.seen_time) as seen_time
    from subjects
    inner join facts.job_records as records using (cluster_id, job, job_id)
    where subjects.pending_reason is not null
    group by all
),

shown as (
    select
        waiting.job_key,
        settings.*,
        settings.scope != 'reservation' and list_contains(string_split(waiting.partition, ','), settings.name)
            as is_own_partition
    from waiting
    inner join facts.files on waiting.cluster_id = files.cluster_id
    inner join facts.queue_settings as settings on files.file_id = settings.file_id
    where
        abs(seconds_between(settings.seen_time, waiting.seen_time)) <= 3600
        and coalesce(
            settings.holder is null
            or if(
                ends_with(settings.key, 'PA'),
                settings.holder = waiting.account,
                settings.holder in (waiting.user_name, waiting.uid)
            ),
            false
        )
    qualify rank() over (
        partition by waiting.job_key, settings.scope, settings.name, settings.holder
        order by settings.seen_time desc, settings.file_id desc
    ) = 1
),

accounts as (
    select
        job_key,
        account as name
    from waiting
    union
    select
        shown.job_key,
        split_part(shown.value, '(', 1)
    from accounts
    inner join shown using (job_key, name)
    where shown.key = 'ParentAccount'
),

-- A partition can have a QOS of its own, whose limits hold as well.
qualities as (
    select
        job_key,
        qos as name
    from waiting
    union
    select
        job_key,
        value
    from shown
    where key = 'QoS' and is_own_partition
)

select
    job_key,
    line_no,
    scope,
    -- The name of a reservation may tell of other users.
    if(scope = 'reservation', concat(file_id, ':', line_no), name) as name,
    key,
    value,
    holder is not null as is_for_one,
    seen_time,
    if(scope in ('partition', 'reservation') and key = 'Nodes', expand_hosts(value), null) as hosts
from shown
where
    case scope
        when 'qos' then (job_key, shown.name) in (select (qualities.job_key, qualities.name) from qualities)
        when 'association' then (job_key, shown.name) in (select (accounts.job_key, accounts.name) from accounts)
        when 'reservation' then true
        else is_own_partition
    end
order by shown.file_id, shown.line_no
