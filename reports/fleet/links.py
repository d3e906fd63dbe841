"""Addresses within the page, each of which chooses rows of its list of jobs. templates/job_search.js reads them."""

from datetime import datetime, timedelta
from urllib.parse import urlencode

from reports.fleet import words
from reports.fleet.data import Report, Row

# The test for suspect nodes does not count runs that ended in these ways, or in an outage of this many nodes.
_NOT_THE_NODES_FAULT = "cancelled,preempted,deadline,node_failure"
_WIDE_OUTAGE = 4


def to(**filters: str | datetime | None) -> str:
    """None chooses the rows that have no value. `show` is jobs (the default), runs, hit, hidden or stuck."""
    values = {key.rstrip("_"): value if key in ("q", "besides") else _text(value) for key, value in filters.items()}
    return "#" + urlencode(values, safe=":,", errors="replace")


def step(report: Report, start: datetime) -> dict[str, datetime]:
    """The filters for one step of the time axis."""
    head, end = report.headline, start + report.tables["time_axis"][0]["step"]
    return {"from": max(start, head["bulk_start"]), "to": min(end, head["bulk_end"])}


def cluster(report: Report, row: Row) -> dict[str, str | None]:
    return {"cluster": row["cluster"]} if report.headline["has_several_clusters"] else {}


def job(report: Report, row: Row) -> str:
    """Empty if the page does not hold it."""
    if row["job_id"] not in report.listed_ids:
        return ""
    return to(q=row["job_id"], job=row["job_id"], **cluster(report, row))


def behind(report: Report, kind: str, row: Row) -> str:
    """The jobs behind a row of a question, or behind an action. Empty where there are none to show."""
    match kind:
        case "cost-by-cause" | "top_cause":
            return to(show=_jobs_or_runs(row), cause=row["cause"], owner=row["owner"])
        case "cost-by-owner" | "cost-by-account" | "cost-by-partition":
            column = kind.removeprefix("cost-by-")
            return to(show=_jobs_or_runs(row), **{column: row[column]})
        case "cost-by-user":
            return to(show=_jobs_or_runs(row), user=row["user_name"])
        case "suspect-nodes" | "suspect_node":
            return to(show="runs", node=row["node"], **_counted_against(report, row), **cluster(report, row))
        case "node-incidents" | "flapping_node" if row["job_ids"]:
            return to(q=row["job_ids"], **cluster(report, row))
        case "bursts" | "burst" if row["jobs"]:
            return to(show="runs", outage=row["outage_key"])
        case "repeat-failures" | "repeat":
            work = {"user": row["user_name"], "name": row["job_name"], "cause": row["cause"]}
            return to(**work, outage=None, suspect=None, **cluster(report, row))
        case "short-requests" | "short_request":
            cause = "oom" if row["resource"] == "mem" else "timeout"
            work = {"user": row["user_name"], "name": row["job_name"], row["resource"]: row["requested"]}
            return to(**work, cause=cause, **cluster(report, row))
        case "requeue_loop":
            return to(show="runs", q=row["job_id"], **cluster(report, row))
        case "refunds" if not row.get("job_id"):
            return to(show="runs", owner="cluster")
        case "hidden":
            return to(show="hidden")
        case "stuck_never" | "stuck_needs_action":
            return to(show="stuck", outlook=row["outlook"])
    return ""


def part_shown(report: Report, action: Row) -> str:
    """Words for its link, where an action counts more jobs than the page holds."""
    if action["action"] not in ("suspect_node", "burst"):
        return ""
    since, until = report.headline["asked_since"], report.headline["asked_until"]
    is_cut = (since and action["start_time"] < since) or (until and action["end_time"] >= until)
    return "in this report" if is_cut or report.scope.keys() - {"cluster"} else ""


def _counted_against(report: Report, node: Row) -> dict[str, str | datetime]:
    wide = ",".join(row["outage_key"] for row in report.tables["bursts"] if row["nodes"] >= _WIDE_OUTAGE)
    period = {"from": node["start_time"], "to": node["end_time"] + timedelta(seconds=1)}
    return {"not": _NOT_THE_NODES_FAULT, **period} | ({"besides": wide} if wide else {})


def _jobs_or_runs(row: Row) -> str:
    """A job that was requeued and then finished has a failed run, and is no failed job."""
    return "jobs" if row["jobs"] == row["failed_jobs"] else "hit"


def _text(value: str | datetime | None) -> str:
    """As the list of jobs has it."""
    return value.isoformat(timespec="seconds") if isinstance(value, datetime) else words.shortened(value or "")
