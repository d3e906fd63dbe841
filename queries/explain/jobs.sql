-- One row is a subject, with the columns of `jobs`.
select * exclude (cluster_id, job, first_node, has_failed, from_time, to_time) from subjects
