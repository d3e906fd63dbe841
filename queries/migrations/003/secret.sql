-- From format 3 on, a database has a secret key, under which an anonymized report hashes its names.
insert into facts.settings values ('secret', concat(uuid(), uuid()));
