"""What a job's output says of where to look, and of when it was written."""

import re
from collections.abc import Iterator

from reports.explanation import output
from reports.explanation.evidence import Job, OutputFile
from reports.explanation.model import Advice

_LONGEST_CODE = 120
_IMPORT = re.compile(r"(?:import|from) ([A-Za-z_]\w*)")
_NOT_OF_OWN_CODE = ("engine_start", "engine_crash", "sigkill", "communication")


def look_at_code(job: Job) -> Iterator[Advice]:
    if job.owner != "cluster" and job.cause not in _NOT_OF_OWN_CODE and (place := output.place(job)):
        file = "the job script" if place.file.endswith("/slurm_script") else place.file
        code = place.code and (place.code if len(place.code) <= _LONGEST_CODE else place.code[:_LONGEST_CODE] + "…")
        yield Advice(f"Look at {file}, line {place.line}" + (f": {code}" if code else ", where the error arose."))
        if job.cause == "app_error" and (imported := _IMPORT.match(place.code or "")):
            yield Advice(
                f"It failed while importing {imported[1]}, so suspect the installation: install that package again, "
                "in a version that fits the others."
            )
    elif job.cause == "app_error" and (calls := output.calls(job)) and calls != "<Anonymous>":
        yield Advice(f"Look in your R code for these calls, the outermost first: {calls[:_LONGEST_CODE]}")


def hint(job: Job) -> Iterator[Advice]:
    if job.cause == "app_error" and (text := output.hint(job)):
        yield Advice(text)


def last_written(job: Job) -> Iterator[str]:
    if job.cause == "running" and (times := [file.last_write for file in job.rows(OutputFile) if file.last_write]):
        yield f"Its output was last written at {max(times):%Y-%m-%d %H:%M}."
