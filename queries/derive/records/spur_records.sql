-- One row is a record of Spur's in Slurm's terms. Its sacct has no word for three states and prints COMPLETED instead.
-- Reads: event_lines, scoped_records
-- Empty without: job_schedulers
-- View.
with killed_for_memory as (
    select distinct job from event_lines
    where rule = 'spur_oom'
),

queued as (
    select distinct job from scoped_records
    where scheduler = 'spur' and state = 'PENDING'
)

select
    scoped_records.* replace (
        case
            when scoped_records.state = 'CANCELLED' and scoped_records.preempted_by is not null then 'PREEMPTED'
            when scoped_records.state != 'COMPLETED' then scoped_records.state
            when scoped_records.exit_status = '-1:0' then if(queued.job is null, 'NODE_FAIL', 'REQUEUED')
            -- A job that really completed has no other status than 0:0.
            when scoped_records.exit_status != '0:0' then 'OUT_OF_MEMORY'
            when killed_for_memory.job is not null and scoped_records.source = 'sacct' then 'OUT_OF_MEMORY'
            else scoped_records.state
        end as state,
        -- The controller writes -1:0 for a job that it ended itself.
        case
            when scoped_records.exit_status = '-1:0' then null
            when
                scoped_records.exit_status != '0:0' or scoped_records.state = 'COMPLETED'
                then scoped_records.exit_status
        end as exit_status,
        true as exit_status_is_whole
    )
from scoped_records
left join killed_for_memory on scoped_records.job = killed_for_memory.job
left join queued on scoped_records.job = queued.job
where scoped_records.scheduler = 'spur'
