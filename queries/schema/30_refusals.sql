-- The controller says whose submission it refuses, and why, in the lines just before the refusal.
create view refusals as
with lines as (
    select
        log_lines.*,
        rules.summary,
        rules.topic is null as is_refusal,
        count(*) filter (rules.topic is null) over (
            partition by log_lines.cluster_id order by log_lines.time, log_lines.file_id, log_lines.line_no
            rows between unbounded preceding and 1 preceding
        ) as refusal
    from facts.log_lines
    inner join knowledge.rules on log_lines.rule = rules.name
    where rules.topic = 'refusal' or rules.name = 'submission_refused'
),

-- An older line belongs to something else that was refused, such as a change to a job.
explained as (
    select
        refused.cluster_id,
        refused.time,
        refused.detail as reason,
        refused.file_id,
        refused.line_no,
        arg_min(replace(above.summary, '{detail}', coalesce(above.detail, '')), above.line_no) as refused_by,
        arg_max(above.uid, above.line_no) as uid,
        arg_max(above.extra ->> 'user', above.line_no) as user_name,
        arg_max(above.extra ->> 'account', above.line_no) as account
    from lines as refused
    left join lines as above
        on
            refused.cluster_id = above.cluster_id and refused.refusal = above.refusal and not above.is_refusal
            and seconds_between(above.time, refused.time) <= 1
    where refused.is_refusal
    group by refused.cluster_id, refused.time, refused.detail, refused.file_id, refused.line_no
),

recorded_users as (
    select
        cluster_id,
        uid,
        max(user_name) as name
    from facts.job_records
    where uid in (select explained.uid from explained)
    group by cluster_id, uid
)

select
    clusters.name as cluster,
    explained.time,
    explained.reason,
    files.path,
    explained.line_no,
    coalesce(explained.user_name, recorded_users.name, users.name, explained.uid::varchar) as user_name,
    explained.account,
    explained.refused_by
from explained
inner join facts.files on explained.file_id = files.file_id
inner join facts.clusters on explained.cluster_id = clusters.cluster_id
left join recorded_users on explained.cluster_id = recorded_users.cluster_id and explained.uid = recorded_users.uid
left join knowledge.users on explained.uid = users.uid;

comment on view refusals is 'One row is one submission that the controller logged as refused. Most have no job id.';
comment on column refusals.cluster is 'The cluster''s name; null when no source gives one.';
comment on column refusals.time is 'When it was refused.';
comment on column refusals.reason is 'The controller''s words.';
comment on column refusals.path is 'The file.';
comment on column refusals.line_no is 'The line in that file.';
comment on column refusals.user_name is 'Who submitted it: a name, else a uid; null when the log does not say.';
comment on column refusals.account is 'Its account, where the log says.';
comment on column refusals.refused_by is
'The limit, such as AssocGrpCpuLimit, or whatever else stood in the way; null when the log gives only the reason.';
