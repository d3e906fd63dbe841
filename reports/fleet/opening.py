"""The first screen: what happened in one sentence, the figures against the span before, and the small print."""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import timedelta

from reports.fleet import causes, partial, words
from reports.fleet.data import Report, Row


@dataclass(frozen=True)
class Figure:
    name: str
    value: str
    context: str
    change: str = ""  # such as "▲ 12%"
    before: str = ""
    direction: str = ""  # worse, better or same
    is_lower_bound: bool = field(default=False, kw_only=True)

    @property
    def stated(self) -> str:
        return f"at least {self.value}" if self.is_lower_bound else self.value


def subject(report: Report) -> str:
    """Whose jobs and when."""
    head = report.headline
    scope = [f"{option} {value}" for option, value in report.scope.items() if option != "cluster"]
    clusters = report.scope.get("cluster") or ", ".join(head["clusters"] or [])
    start, end = head["bulk_start"], head["bulk_end"]
    when = start and (words.period(start, end) if end > start else f"since {words.day(start)}")
    return " · ".join(filter(None, [clusters, *scope, report.title, when]))


def verdict(report: Report) -> str:
    head = report.headline
    failed, ended = head["failed_jobs"], head["ended_jobs"]
    if not head["has_data"]:
        return "No jobs were recorded: logs are missing"
    if not head["jobs"]:
        return "No jobs match these filters"
    if report.is_queue:
        waiting = {row["outlook"]: row["jobs"] for row in report.tables["queue"]}
        stuck = waiting.get("never", 0) + waiting.get("needs_action", 0)
        return f"{words.count(sum(waiting.values()), 'job')} waiting" + (f", {stuck:,} stuck" if stuck else "")
    if not ended:
        return f"{words.count(head['jobs'], 'job')} seen, but no ending"
    jobs = f"{ended:,} recorded jobs" if partial.lacks_jobs(report) else f"{ended:,} jobs"
    if not failed:
        return "The one job that ended did not fail" if ended == 1 else f"None of {jobs} failed"
    if failed == 1 and (listed := [row for row in report.tables["listed_jobs"] if row["is_failed_job"]]):
        who = f"Job {listed[0]['job_id']}" if ended == 1 else f"1 of {jobs}"
        hedge = "" if listed[0]["confidence"] == "certain" else f" ({listed[0]['confidence']})"
        return f"{who} failed: {causes.look(listed[0]['cause']).label}{hedge}"
    return f"{failed:,} of {jobs} failed"


def lede(report: Report) -> str:
    head = report.headline
    if not head["has_data"]:
        return (
            "This does not mean that all was well. Check that the logs and accounting records for this period are "
            "being read, and that log rotation has not removed them first."
        )
    if head["failed_jobs"] == 1 and head["jobs"] == 1:
        return ""
    if report.is_queue:
        return " ".join(f"{words.code(row['outlook'])}: {row['jobs']:,}." for row in report.tables["queue"])
    sentences, costliest = [], None
    if head["failed_jobs"] > 1:
        costliest, share = _leading_cause(report, "percent_of_loss")
        hours = "hours known to be lost" if partial.lacks_jobs(report) else "hours lost"
        if costliest:
            sentences.append(f"Of the {hours}, {share:.0f}% went to {causes.look(costliest).phrase}.")
        else:
            commonest, share = _leading_cause(report, "failed_jobs")
            sentences.append(f"Of the failed jobs, {share:.0f}% were lost to {causes.look(str(commonest)).phrase}.")
    if head["is_comparable"] and head["percent_change"] is not None:
        sentences.append(_movement(head, costliest))
    if outages := report.tables["bursts"]:
        count = report.totals["bursts"]
        which = "There was an outage" if count == 1 else f"There were {count:,} outages, the largest"
        sentences.append(f"{which} on {words.day(outages[0]['start_time'])}.")
    if report.totals["log-gaps"] and not partial.gaps(report):
        sentences.append("The logs have gaps, so the true figures may be higher.")
    return " ".join(sentences)


def figures(report: Report) -> list[Figure]:
    head = report.headline
    if head["ended_jobs"] < 2 or report.is_queue:
        return []
    rate = words.percent(100 * head["failed_jobs"] / head["ended_jobs"])
    found = [Figure("Failure rate", rate, words.count(head["failed_jobs"], "failed job"), *_rate_change(head))]
    for unit in ("CPU", "GPU"):
        if head[f"used_{unit.lower()}_hours"]:
            found.append(_hours_lost(head, unit))
    if len(found) == 1 and head["wall_hours"]:
        change = () if head["untimed_runs"] else _change(head, "wall_hours")
        lost = ("Hours lost", words.number(head["wall_hours"]), "wall time of failed runs")
        found.append(Figure(*lost, *change, is_lower_bound=head["untimed_runs"] > 0))
    broken = words.number(head["broken_runs"])
    found.append(
        Figure("Broken by the cluster", broken, "runs, through no user’s fault", *_change(head, "broken_runs"))
    )
    if partial.lacks_jobs(report):
        found[1:] = (replace(figure, is_lower_bound=True) for figure in found[1:])
    return found


def _hours_lost(head: Row, unit: str) -> Figure:
    key = f"{unit.lower()}_hours"
    lost = head[key] or 0
    if head["has_whole_hours"] and head["unsized_ended_runs"] <= 0.05 * head["ended_runs"]:
        context = f"{words.percent(100 * lost / head[f'used_{key}'])} of those used"
    else:
        context = "by the runs of known size"
    change = _change(head, key) if head[f"compares_{key}"] else ()
    return Figure(f"{unit}-hours lost", words.number(lost), context, *change, is_lower_bound=head["unsized_runs"] > 0)


def comparison(report: Report) -> str:
    """What the figures' arrows compare."""
    head = report.headline
    if not head["is_comparable"]:
        return partial.why_not_compared(report)
    earlier = words.period(head["previous_start"], head["latest_start"])
    latest, before = (span.removeprefix("in ") for span in spans(head))
    compared = (
        f"Changes are against the period before, {earlier}."
        if head["has_start"]
        else f"Totals are for the whole period. Changes compare {latest} with {before}."
    )
    if any(head[f"used_{key}"] and not head[f"compares_{key}"] for key in ("cpu_hours", "gpu_hours")):
        compared += " Hours are not compared where runs of unknown size could overturn the change."
    return compared


def caveats(report: Report) -> list[str]:
    """What the figures leave out or take on trust."""
    head = report.headline
    undated = "counted in the totals only" if head["is_everything"] else "left out of this period"
    counted = {
        "cancelled_jobs": "Cancelled by their own users or by someone unknown, and not counted as failures",
        "stray_jobs": "Far in time from the rest, so in the totals and tables but left out of the charts over time",
        "undated_jobs": f"With no known time, so {undated}",
        "running_jobs": "Still running, or with no end in the logs",
        "inferred_jobs": "With a cause that no source states, and so marked as likely or possible",
        "anonymous_jobs": "With no known user (sacct gives it), so no help in finding bad nodes and outages",
    }
    notes = [f"{text}: {words.count(head[key], 'job')}." for key, text in counted.items() if head[key]]
    if head["unsized_runs"]:
        runs = words.count(head["unsized_runs"], "failed run")
        notes.append(f"Of unknown size or length, so adding nothing to the CPU-hours lost: {runs}.")
    return notes


def _leading_cause(report: Report, column: str) -> tuple[str | None, float]:
    """And its percentage. cost-by-cause has a cause once for each owner."""
    sums: Counter[str] = Counter()
    for row in report.tables["cost-by-cause"]:
        sums[row["cause"]] += row[column] or 0
    if not sums.total():
        return None, 0
    ((cause, most),) = sums.most_common(1)
    return cause, 100 * most / sums.total()


def _movement(head: Row, costliest: str | None) -> str:
    change, (latest, before) = head["percent_change"], spans(head)
    if abs(change) < 5:
        return f"About as many were lost {latest} as {before}."
    mover = head["moving_cause"]
    detail = "" if mover == costliest else f"; the largest change was in {causes.look(mover).phrase}"
    when = "against the period before" if head["has_start"] else latest
    return f"Total losses {'rose' if change > 0 else 'fell'} by {abs(change):,}% {when}{detail}."


def spans(head: Row) -> tuple[str, str]:
    if head["has_start"]:
        return "in this period", "in the one before"
    if head["bulk_end"] - head["latest_start"] > timedelta(days=1):
        return "in the last 7 days", "in the 7 before"
    return "in the last 24 hours", "in the 24 before"


def _change(head: Row, key: str) -> tuple[str, ...]:
    if not head["is_comparable"]:
        return ()
    latest, previous = head[f"latest_{key}"] or 0, head[f"previous_{key}"] or 0
    # A percentage of a handful says more than it knows.
    size = (
        words.percent(round(100 * abs(latest / previous - 1)))
        if previous >= 20
        else words.number(abs(latest - previous))
    )
    return _arrow(head, latest - previous, size, words.number(latest), words.number(previous))


def _rate_change(head: Row) -> tuple[str, ...]:
    if not head["is_comparable"]:
        return ()
    latest, previous = (
        round(100 * head[f"{span}_failed_jobs"] / head[f"{span}_ended_jobs"], 1) for span in ("latest", "previous")
    )
    return _arrow(head, latest - previous, f"{abs(latest - previous):.1f} points", f"{latest}%", f"{previous}%")


def _arrow(head: Row, growth: float, size: str, latest: str, previous: str) -> tuple[str, str, str]:
    before = f"from {previous}" if head["has_start"] else spans(head)[0]
    if latest == previous or size == "0%":
        return "No change", before, "same"
    return (f"▲ {size}", before, "worse") if growth > 0 else (f"▼ {size}", before, "better")
