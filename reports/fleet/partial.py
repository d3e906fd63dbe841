"""What the figures lack, for the top of the page, the mail and the terminal."""

from reports.fleet import words
from reports.fleet.data import Report, Row


def lacks_jobs(report: Report) -> bool:
    """Whether jobs of the period seem to be missing from the counts."""
    head = report.headline
    return head["has_data"] and bool(gaps(report) or head["unattributed_jobs"])


def lacks_hours(report: Report) -> bool:
    """Whether any sum of hours may be far too low."""
    return lacks_jobs(report) or not report.headline["has_whole_hours"]


def gaps(report: Report) -> list[Row]:
    """Those of the period itself, the longest first."""
    start = report.headline["bulk_start"]
    return [gap | {"start_time": max(gap["start_time"], start)} for gap in report.tables["gaps"] if gap["in_period"]]


def notices(report: Report) -> list[str]:
    head = report.headline
    found: list[str] = []
    if not head["has_data"]:
        return found
    if missing := gaps(report):
        more = f", and {words.count(len(missing) - 1, 'shorter gap')}" if len(missing) > 1 else ""
        found.append(
            f"No job is recorded as ending from {_when(missing[0])}{more}. "
            "Unless the cluster stood idle, the totals are too low."
        )
    if head["unattributed_jobs"]:
        found.append(
            f"No record says whose {words.count(head['unattributed_jobs'], 'job')} of this period "
            f"{'was' if head['unattributed_jobs'] == 1 else 'were'}, so the totals may be too low."
        )
    if not head["has_whole_hours"] and head["ended_jobs"] > 1:
        found.append(_unsized(head))
    return found


def why_not_compared(report: Report) -> str:
    match report.headline["obstacle"]:
        case "gap":
            gap = next(gap for gap in report.tables["gaps"] if gap["in_compared_spans"])
            return f"Nothing is compared with the time before, since no job is recorded as ending from {_when(gap)}."
        case "unattributed":
            return "Nothing is compared with the time before, since no record says whose some of the jobs were."
    return "There is no earlier period to compare with."


def _unsized(head: Row) -> str:
    names = ", and its user, account and name" if head["anonymous_jobs"] else ""
    sacct = f" sacct’s records would add each job’s CPUs and GPUs (AllocTRES){names}." if head["has_slurm_jobs"] else ""
    if not head["used_cpu_hours"]:
        return f"No run has a known size, so there are no CPU-hours, and causes are ranked by their jobs.{sacct}"
    return (
        f"The size of {head['unsized_runs']:,} of {words.count(head['failed_runs'], 'failed run')} is unknown, "
        f"so the hours lost are too low, and nothing is ranked by them.{sacct}"
    )


def _when(gap: Row) -> str:
    return f"{words.moment(gap['start_time'])} to {words.moment(gap['end_time'])}"
