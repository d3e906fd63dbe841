-- From format 3 on, a kept line says which aside it is, and which line of the user's own code it names.
alter table facts.output_lines add column aside varchar;
alter table facts.output_lines add column source_file varchar;
alter table facts.output_lines add column source_line integer;
alter table facts.output_lines add column is_above_error boolean;
