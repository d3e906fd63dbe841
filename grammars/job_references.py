"""Job ids where people type them: as an argument, in a dependency, and in the name of an output file.

123_4    afterok:12(failed),afterany:13_*(unfulfilled)?after:14+30    train-123_4.err    run.sh.o123
"""

import pyparsing as pp

from grammars.pieces import NUMBER

_JOB_OR_TASK = pp.Regex(r"[0-9]+(?:_[0-9]+)?")
_JOB_ID = pp.Combine(NUMBER + pp.Opt(pp.one_of("_ +") + NUMBER)).leave_whitespace()
_AWAITED = pp.Suppress(":") + _JOB_OR_TASK
_OUTPUT_SUFFIX = pp.Regex(r".*\.(?:out|err|log|txt|stdout|stderr|output|error|[oe][0-9]*)(?:\.[0-9_]+)?$")


def is_job_id(text: str) -> bool:
    return _JOB_ID.matches(text)


def awaited_jobs(dependency: str) -> list[str]:
    return [found[0] for found in _AWAITED.search_string(dependency)]


def jobs_in_name(file_name: str) -> list[str]:
    """The numbers in the name of what looks like an output file."""
    # The expressions alone are used, since a working folder can hold a million files.
    return _JOB_OR_TASK.re.findall(file_name) if _OUTPUT_SUFFIX.re.match(file_name) else []
