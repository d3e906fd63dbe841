-- One row is a record of Slurm's, with a status only where the value is a real one.
select
    * replace (
        -- jobcomp keeps only the base state, so a run that was requeued reads PENDING.
        if(source = 'jobcomp' and state = 'PENDING', 'REQUEUED', state) as state,
        case
            when step is not null then exit_status
            when state in ('NODE_FAIL', 'DEADLINE', 'BOOT_FAIL') and exit_status in ('1:0', '0:1') then null
            when state = 'FAILED' and exit_status = '0:0' and not exit_status_is_whole then '128:0'
            when state != 'COMPLETED' and exit_status = '0:0' then null
            else exit_status
        end as exit_status
    )
from scoped_records
where scheduler = 'slurm'
