"""Named parts that rules are built from.

These field names have columns of their own; any other goes into the JSON column `extra`:

    job     the job id as written: a raw id, or the array's or heterogeneous job's id when `task` follows
    task    `_4`, `+1`, `_[5-9]` or `_*`
    raw     the raw id, where the line gives it beside `job` and `task`
    step, hosts, uid, code (a status or error number), amount (a count or size), detail (free text)
"""

import pyparsing as pp

START = pp.StringStart()
END = pp.StringEnd()
NUMBER = pp.Word(pp.nums)
SIGNED = pp.Regex(r"-?[0-9]+")
DECIMAL = pp.Regex(r"-?[0-9]+(?:\.[0-9]+)?")
TRAILING_SPACE = pp.Opt(pp.Word(" \t"))
SPACES = pp.Word(" ")
WORD = pp.Regex(r"[^ ]+")
REST = pp.Regex(r".+")
ISO_TIME = pp.Regex(r"[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}")

# Patterns of a log's time stamps.
CLOCK = r"[0-9]{2}:[0-9]{2}:[0-9]{2}"
ISO_STAMP = rf"[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}[T ]{CLOCK}(?:[.,][0-9]+)?(?:Z|[+-][0-9]{{2}}:?[0-9]{{2}})?"
YEARLESS_STAMP = rf"[A-Z][a-z]{{2}} +[0-9]{{1,2}} {CLOCK}(?:\.[0-9]+)?"

HOSTS = pp.Regex(r"[A-Za-z0-9_](?:[A-Za-z0-9_.,\[\]-]*[A-Za-z0-9_\]])?")("hosts")
JOB = NUMBER("job")
TASK = pp.Regex(r"_[0-9]+|\+[0-9]+|_\*|_\[[0-9,:%-]+\]")("task")
SLUID = pp.Regex(r"s[0-9A-Z]{13}")("sluid")  # where it stands in place of the job id
STEP = pp.Regex(r"[0-9]+(?:\+[0-9]+)?|[A-Za-z]+")("step")


def either(*alternatives: str | pp.ParserElement) -> pp.MatchFirst:
    """The first alternative that fits. pyparsing never backtracks, so put a longer one before its prefix."""
    return pp.MatchFirst([pp.Literal(part) if isinstance(part, str) else part for part in alternatives])


# `123`, `123_4(130)`, `123+1(124)`, with what 17.11 and 25.11 put behind it.
JOB_NUMBERS = (
    JOB
    + pp.Opt(TASK + pp.Opt("(" + NUMBER("raw") + ")"))
    + pp.Opt(pp.Regex(r" SLUID=[0-9A-Za-z]+| State=0x[0-9a-f]+ NodeCnt=[0-9]+"))
)
# The same behind any of the words that Slurm's releases have used for a job.
JOB_ID = pp.Regex(r"(?:job )?JobI[dD]=|JobId |job_id |[Jj]ob ") + JOB_NUMBERS
STEP_ID = pp.Opt("StepId=") + JOB + pp.Opt(TASK) + "." + STEP
