"""Job ids where people type them: as an argument and in a dependency.

123_4    afterok:12(failed),afterany:13_*(unfulfilled)?after:14+30
"""

import pyparsing as pp

from grammars.pieces import NUMBER

_JOB_OR_TASK = pp.Regex(r"[0-9]+(?:_[0-9]+)?")
_JOB_ID = pp.Combine(NUMBER + pp.Opt(pp.one_of("_ +") + NUMBER)).leave_whitespace()
_AWAITED = pp.Suppress(":") + _JOB_OR_TASK


def is_job_id(text: str) -> bool:
    return _JOB_ID.matches(text)


def awaited_jobs(dependency: str) -> list[str]:
    return [found[0] for found in _AWAITED.search_string(dependency)]
