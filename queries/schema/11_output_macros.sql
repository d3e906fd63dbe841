-- How far a vLLM engine has got when it prints a line with this meaning, from 1. Null for any other line.
create macro phase_no(means) as list_position(
    [
        'engine_starting', 'engine_loading', 'engine_sizing', 'engine_warming', 'engine_built',
        'engine_ready', 'engine_serving'
    ],
    means
);

-- A message as a summary quotes it: without its padding or the marks of its box, and not too long.
create macro quotable(message) as [
    if(length(bare) > 300, left(bare, 299) || '…', bare)
    for bare in [regexp_replace(message, '^[\s{\x08]+|[\s\x08]+$|\x08|\s+[*!#%|]+$', '', 'g')]
][1];
