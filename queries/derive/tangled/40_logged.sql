-- What the lines say is summed up again, run by run.
delete from logged
where unit in (select tangled.unit from tangled);

create or replace temp view tangled_lines as select * from marks semi join tangled using (unit);

insert into logged select * from sum_up_runs(tangled_lines);
