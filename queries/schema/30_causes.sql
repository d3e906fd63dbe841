create view causes as
select
    causes.name as cause,
    causes.owner,
    causes.meaning,
    coalesce(site_advice.advice, causes.advice) as advice
from knowledge.causes
left join knowledge.site_advice using (name);

comment on view causes is 'One row is one cause.';
comment on column causes.cause is 'Its name, as in jobs.cause.';
comment on column causes.owner is 'Who can usually fix it.';
comment on column causes.meaning is 'What it stands for.';
comment on column causes.advice is 'What to do; the site''s own advice where it has some.';
