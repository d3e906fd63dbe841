-- How far a vLLM engine has got when it prints a line with this meaning, from 1. Null for any other line.
create macro phase_no(means) as list_position(
    [
        'engine_starting', 'engine_loading', 'engine_sizing', 'engine_warming', 'engine_built',
        'engine_ready', 'engine_serving'
    ],
    means
);
