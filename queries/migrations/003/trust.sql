alter table facts.files add column owner varchar;  -- a login name, or a number where there is no such account
alter table facts.files add column owner_role varchar;  -- as analyzer/reading/trust.py gives these two
alter table facts.files add column known_output_by varchar;  -- null where only its content suggests job output

update facts.files set known_output_by = 'it is named like a job''s output'
where kind = 'job_output' and (name_rule is not null or path like '%.log');
