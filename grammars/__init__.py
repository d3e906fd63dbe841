"""What each program's lines look like. Text in, fields out: no I/O, no SQL, no verdicts."""
