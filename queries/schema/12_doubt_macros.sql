-- In both, `doubt` is the most that runs of unknown size can have added to the known hours.

-- Whether a total is good enough to give shares of it, or to chart it.
create macro is_nearly_whole(known, doubt) as doubt <= 0.05 * known;

-- Whether a change is sure in its direction, and right to within a fifth.
create macro is_sure_change(growth, doubt) as doubt <= 0.2 * abs(growth);
