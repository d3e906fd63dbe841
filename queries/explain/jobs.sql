-- One row is a subject: its row of `jobs`, and what the knowledge says of its cause, signal and state.
select
    subjects.* exclude (cluster_id, job, from_time, to_time),
    schedulers.has_slurm_commands,
    struct_pack(
        cause_advice := coalesce(scheduler_advice.advice, causes.advice),
        site_advice := site_advice.advice,
        signal_name := signals.name,
        signal_meaning := signals.meaning,
        state_phase := states.phase,
        state_meaning := states.meaning,
        state_advice := states.advice,
        lost_128 := exit_codes.lost_128
    ) as known
from subjects
left join knowledge.schedulers on subjects.scheduler = schedulers.name
left join knowledge.causes on coalesce(subjects.hidden_failure, subjects.cause) = causes.name
left join knowledge.scheduler_advice on subjects.scheduler || ':' || causes.name = scheduler_advice.name
left join knowledge.site_advice on causes.name = site_advice.name
left join knowledge.signals on subjects.signal = signals.number
left join knowledge.exit_codes on subjects.exit_code % 128 = exit_codes.name
left join knowledge.states on subjects.state = states.name
