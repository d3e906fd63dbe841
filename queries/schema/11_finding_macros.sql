-- 1 for the most sure.
create macro confidence_rank(confidence) as list_position(['certain', 'likely', 'possible'], confidence);

-- Whether a line is at the end of a job's output, given how many lines that no rule matched come after it.
create macro ends_output(plain_after) as plain_after <= 3;

-- An exit code that a program chose for a reason of its own. 1 may follow any failure, and the shell's begin at 125.
create macro is_program_code(exit_code) as exit_code between 2 and 124;

-- What a shell exits with after SIGKILL or SIGTERM, the signals that a scheduler stops a job with.
create macro is_stop_code(exit_code) as exit_code in (128 + 9, 128 + 15);

-- The cause that an exit status points to by itself.
create macro status_cause(exit_code, signal_cause) as coalesce(
    signal_cause, if(exit_code in (126, 127), 'bad_command', 'app_error')
);

-- The key of the phrase for an exit status.
create macro status_phrase(exit_code, signal_name) as case
    when signal_name is not null then if(exit_code is null, 'killed_by_signal', 'child_killed_by_signal')
    when exit_code = 127 then 'exited_not_found'
    when exit_code = 126 then 'exited_not_runnable'
    when exit_code is not null then 'exited'
end;

-- The key of the phrase for a cancellation by a user name or a uid.
create macro cancellation_phrase(canceller, is_owner) as case
    when is_owner then 'cancelled_by_owner'
    when canceller in ('0', 'root') then 'cancelled_by_root'
    when try_cast(canceller as bigint) is not null then 'cancelled_by_uid'
    when canceller is not null then 'cancelled_by_user'
end;

-- Text without fields is left alone: it may be filled in already, and hold braces from a log.
create macro worded(template, fields) as if(fields is null, template, fill(template, fields));
