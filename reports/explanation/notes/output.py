"""What a job's output says of where to look, and of when it was written."""

from collections.abc import Iterator

from reports.explanation import output
from reports.explanation.evidence import Job, OutputFile
from reports.explanation.model import Advice

_LONGEST_CODE = 120
_NOT_OF_OWN_CODE = ("engine_start", "engine_crash", "sigkill", "communication")


def look_at_code(job: Job) -> Iterator[Advice]:
    if job.owner != "cluster" and job.cause not in _NOT_OF_OWN_CODE and (place := output.place(job)):
        file = "the job script" if place.file.endswith("/slurm_script") else place.file
        code = place.code and (place.code if len(place.code) <= _LONGEST_CODE else place.code[:_LONGEST_CODE] + "…")
        yield Advice(f"Look at {file}, line {place.line}" + (f": {code}" if code else ", where the error arose."))


def last_written(job: Job) -> Iterator[str]:
    if job.cause == "running" and (times := [file.last_write for file in job.rows(OutputFile) if file.last_write]):
        yield f"Its output was last written at {max(times):%Y-%m-%d %H:%M}."
