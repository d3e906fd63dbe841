insert into facts.node_records by name
select * from incoming
