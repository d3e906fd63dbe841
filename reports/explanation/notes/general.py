"""Advice that comes from the knowledge, and findings beside the root."""

from collections.abc import Iterator

from reports.explanation import output
from reports.explanation.evidence import Finding, Job, OutputFile, Record, Row
from reports.explanation.model import Advice

_MOST_UNBOUND = 3


class UnboundFile(Row):
    select = "unbound_files"
    path: str
    reason: str


def unbound_files(job: Job) -> Iterator[str]:
    for file in job.rows(UnboundFile)[:_MOST_UNBOUND]:
        yield f"{file.path} names this job, but was not taken for its output, since {file.reason}."


def rule_advice(job: Job) -> Iterator[Advice]:
    """A job that waits again has a chosen finding for its last run, and may have a later one for the wait."""
    deciding = [each for each in job.rows(Finding) if each.is_chosen and each.is_of_last_run]
    chosen = max(deciding, key=lambda each: each.attempt, default=None)
    if chosen and chosen.advice and job.cause != "success":
        yield from map(Advice, chosen.advice.split("\n"))


def cause_advice(job: Job) -> Iterator[Advice]:
    """`nodes.unkillable_advice` says more of kill_task_failed."""
    if job.known.cause_advice and job.cause not in ("success", "kill_task_failed"):
        yield Advice(job.known.cause_advice)


def add_state_column(job: Job) -> Iterator[Advice]:
    if job.cause in ("running", "pending", "unknown") and job.has_slurm_commands:
        records = job.rows(Record)
        if records and all(record.lacks_state for record in records):
            yield Advice("Its sacct dump has no State column. Make it again with State and ExitCode in --format.")


def site_advice(job: Job) -> Iterator[Advice]:
    if job.known.site_advice:
        yield Advice(job.known.site_advice)


def give_output(job: Job) -> Iterator[Advice]:
    if job.cause not in ("app_error", "crash", "bad_command", "signal") or not job.has_slurm_commands:
        return
    if not output.has_error(job) and not job.rows(OutputFile) and not job.rows(UnboundFile):
        yield Advice("Its output file was not in the input; give it to swhy for a closer answer.")


def other_findings(job: Job) -> Iterator[str]:
    """The first of each other cause."""
    firsts: dict[str, Finding] = {}
    for finding in job.rows(Finding):
        if finding.is_of_last_run and finding.cause not in (job.cause, "kill_task_failed"):
            firsts.setdefault(finding.cause, finding)
    for cause, finding in sorted(firsts.items()):
        relation = "not the cause" if finding.role == "side" else "followed from it"
        yield f"{cause} ({relation}): {finding.summary or finding.text}"
