"""What each question found, in one line."""

import shlex

from reports.fleet import words
from reports.fleet.actions import outage, work
from reports.fleet.data import Report, Row


def finding(report: Report, question: str) -> str:
    """Empty where the question has nothing worth showing."""
    rows, total = report.tables[question], report.totals[question]
    if not rows:
        return ""
    first = rows[0]
    match question:
        case "cost-by-cause" if not any(row["jobs"] for row in rows):
            return ""
        case "cost-by-cause":
            causes = words.count(len({row["cause"] for row in rows if row["jobs"]}), "cause")
            return f"{causes}, and who can fix {'it' if total == 1 else 'them'}"
        case "cost-by-user" | "cost-by-account" | "cost-by-partition":
            return _leader(rows, total, question.removeprefix("cost-by-"))
        case "refunds":
            return f"The cluster broke {words.count(total, 'run')}"
        case "bursts":
            largest = "" if total == 1 else f"{total:,} in all; in the largest, "
            when = words.spell(first["start_time"], first["end_time"])
            return f"{largest}{outage(first, 0)} on {when}"
        case "suspect-nodes":
            verb = "fails" if total == 1 else "fail"
            return (
                f"{words.count(total, 'node')} {verb} work that runs elsewhere: {shlex.quote(first['exclude_option'])}"
            )
        case "node-incidents":
            out, known = report.tables["nodes_out"][0].values()
            still = f"{words.count(out, 'node')} still out" if out else "no node is still out"
            still += f", {known:,} marked as known" if known else ""
            return words.count(total, "incident") + ("" if report.is_personal else f"; {still}")
        case "node-failure-rate":
            is_fair = first["incidents"] and first["node_days"] >= 50  # an hour of logs gives no rate
            return f"{words.number(first['per_1000_node_days'])} failures per 1,000 node-days" if is_fair else ""
        case "time-between-failures":
            sized = [row for row in rows if row["failures"] >= 3]  # fewer give no average
            return _time_between(sized[-1]) if sized else ""
        case "repeat-failures":
            return f"{work(first, report)} failed the same way {first['jobs']:,} times" + _likewise(total)
        case "requeue-loops":
            return f"{words.count(total, 'job')} failed three or more runs"
        case "short-requests":
            option = f"--{first['resource']}={first['requested']}"
            return f"{option} was too little for {work(first, report)} {first['jobs']:,} times" + _likewise(total)
        case "hidden-failures":
            return f"{words.count(total, 'job')} completed with a failure inside"
        case "pending-reasons":
            waiting = words.count(sum(row["jobs"] for row in report.tables["queue"]), "job")
            return f"{waiting} last seen in the queue" + (", by reason" if first["reason"] or total > 1 else "")
        case "refused-submissions":
            refused = words.count(sum(row["submissions"] for row in rows), "submission")
            return f"{'At least ' if total > len(rows) else ''}{refused} refused, for {words.count(total, 'reason')}"
        case "refusals-by-user" if first["user_name"]:
            return f"{first['user_name']} was refused most, {words.count(first['submissions'], 'time')}"
        case "refusals-by-user":
            return ""
        case "controller-restarts":
            return f"slurmctld or slurmdbd started or stopped {words.count(total, 'time')}"
        case "config-mismatches":
            return f"The configuration did not match in {words.count(total, 'case')}"
        case "reservations":
            return words.count(total, "reservation")
        case "models":
            return _models(rows)
        case "request-outcomes":
            failed = sum(row["requests"] for row in rows if row["outcome"] != "ok")
            sent, retryable = (sum(row[key] for row in rows) for key in ("requests", "retryable"))
            return f"{failed:,} of {sent:,} failed" + (f"; {retryable:,} worth sending again" if failed else "")
        case "new-errors":
            if not report.headline["has_start"]:
                return (
                    f"{words.count(total, 'kind')} of error, the newest first seen on {words.day(first['start_time'])}"
                )
            # With no earlier logs every message is new.
            return f"{words.count(total, 'message')} not seen before" if report.headline["previous_start"] else ""
        case _:
            return f"{words.count(total, 'silence')} in the logs, the longest {words.duration(first['hours'] * 3600)}"


def _time_between(row: Row) -> str:
    size = "one node" if row["up_to_nodes"] == 1 else f"up to {row['up_to_nodes']:,} nodes"
    return f"On {size}, the cluster broke one run in every {words.number(row['hours_between'])} hours of running"


def _likewise(total: int) -> str:
    return f"; {total - 1:,} more like it" if total > 1 else ""


def _leader(rows: list[Row], total: int, dimension: str) -> str:
    name, share = rows[0]["user_name" if dimension == "user" else dimension], rows[0]["percent_of_loss"]
    if total < 2:
        return ""
    if not name or not share:
        return f"{words.count(total, dimension)} had failures"
    return f"{name} lost the most, {words.percent(share)} of the total"


def _models(rows: list[Row]) -> str:
    failures, jobs = (sum(row[key] for row in rows) for key in ("failures", "jobs"))
    worst = f"; most on {rows[0]['model']}" if failures and rows[0]["model"] else ""
    return f"{failures:,} of {words.count(jobs, 'inference job')} failed{worst}"
