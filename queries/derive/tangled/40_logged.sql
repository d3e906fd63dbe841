-- What the lines say is summed up again, run by run.
delete from logged
where unit in (select tangled.unit from tangled);

insert into logged
with lines as (select * from marks semi join tangled using (unit))

select * from sum_up_runs(lines);
