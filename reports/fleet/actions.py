"""The rows of queries/report/actions.sql, as plain sentences with a command to start from."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from reports.fleet import causes, commands, links, partial, words
from reports.fleet.data import Report, Row


@dataclass(frozen=True)
class Action:
    title: str
    reason: str
    command: str  # may be empty
    stake: str  # the hours lost to it
    link: str  # to its jobs on the page; may be empty
    link_note: str


_Wording = tuple[str, str, str]
_WHO_CAN_FIX = {
    "user": "the job’s owner can fix it",
    "cluster": "the cluster is at fault",
    "policy": "it is a matter of policy",
    "unknown": "nobody is known to be at fault",
}


def actions(report: Report) -> list[Action]:
    found = []
    for row in report.tables["actions"]:
        title, reason, command = _WORDINGS[row["action"]](row, report)
        if (stake := words.hours_lost(row)) and partial.lacks_hours(report):
            stake = f"at least {stake}"
        link = links.behind(report, row["action"], row)
        found.append(Action(title, reason.strip(), command, stake, link, links.part_shown(report, row)))
    return found


def work(row: Row, report: Report) -> str:
    name = f"“{row['job_name']}”" if row["job_name"] else "unnamed jobs"
    return f"{row['user_name']}’s {name}" if row["user_name"] and "user" not in report.scope else name


def _suspect_node(row: Row, report: Report) -> _Wording:
    when = f" from {words.day(row['start_time'])} to {words.day(row['end_time'])}" if row["start_time"] else ""
    reason = (
        f"{row['failures']:,} of its {row['jobs']:,} jobs failed{when}, across {row['users']:,} users. "
        f"On other nodes about {row['expected']:,.0f} of the same jobs would have."
    )
    if report.is_personal:
        return f"Keep jobs off {row['node']}", reason, commands.directive(report, row["exclude_option"])
    drain = ["update", f"NodeName={row['node']}", "State=DRAIN", "Reason=fails too many jobs"]
    return f"Drain and test {row['node']}", reason, commands.slurm(report, row, "scontrol", *drain)


def outage(row: Row, nodes: int) -> str:
    """What a row of `bursts` did."""
    owners = f" of {words.count(row['users'], 'user')}" if row["users"] else ""
    failed = f"{words.count(row['jobs'], 'job')}{owners} failed"
    if not row["nodes_out"]:
        return f"{failed} together" + (f" on {words.count(nodes, 'node')}" if nodes else "")
    lost = f"{row['nodes_out']:,} nodes went out together ({words.code(row['incident_kind']).lower()})"
    return lost + (f" and {failed}" if row["jobs"] else "")


def _burst(row: Row, report: Report) -> _Wording:
    when = words.spell(row["start_time"], row["end_time"])
    suspect = "that node" if row["node_count"] == 1 else "something shared, such as storage or the network"
    reason = f"{outage(row, row['node_count'])}. That points to {suspect}."
    if row["back_time"]:
        wait = (row["back_time"] - row["start_time"]).total_seconds()
        reason += f" The last node was back after {words.duration(wait)}."
    question = "node-incidents" if row["nodes_out"] and not report.is_personal else "failed-jobs"
    return (
        f"{'Run again what failed' if report.is_personal else 'Find out what broke'} on {when}",
        reason,
        commands.query(report, question, period=(row["start_time"], row["end_time"] + timedelta(seconds=1))),
    )


def _nodes_out(row: Row, report: Report) -> _Wording:
    since = f" since {words.day(row['start_time'])}" if row["start_time"] else ""
    others = row["node_count"] - 1
    return (
        f"Bring back {row['node']}" + (f" and {words.count(others, 'other node')}" if others else ""),
        f"{row['node']} has been out{since} ({words.code(row['kind'])}). The logs do not show "
        f"{'any of these nodes' if others else 'it'} returning.",
        commands.slurm(report, row, "sinfo", "-R"),
    )


def _flapping_node(row: Row, report: Report) -> _Wording:
    hit = f", which hit {words.count(row['jobs'], 'job')}" if row["jobs"] else ""
    reason = f"It had {row['incidents']:,} incidents{hit}. The commonest was “{words.code(row['kind'])}”."
    return f"Look into {row['node']}", reason, commands.node(report, row)


def _log_gap(row: Row, report: Report) -> _Wording:
    source = "job records" if row["source"] == "jobs" else f"{row['source']} log"
    sign = f"though {row['jobs']:,} jobs ended" if row["jobs"] else "which is odd unless the cluster was idle"
    reason = f"There is nothing for {words.spell(row['start_time'], row['end_time'])}, {sign}."
    return f"Find the missing {source}", reason, commands.query(report, "log-gaps")


def _repeat(row: Row, report: Report) -> _Wording:
    tries = "" if row["submissions"] == row["jobs"] else f", in {words.count(row['submissions'], 'submission')}"
    reason = f"{row['jobs']:,} of {row['of_jobs']:,} jobs were lost to {causes.look(row['cause']).phrase}{tries}" + (
        f", most recently on {words.moment(row['end_time'])}." if row["end_time"] else "."
    )
    return f"Fix {work(row, report)} before it runs again", reason, commands.explain(report, row)


def _requeue_loop(row: Row, report: Report) -> _Wording:
    reason = (
        f"It has lost {row['runs']:,} runs, mostly to {causes.look(row['cause']).phrase}, and is going round again."
    )
    return f"Stop job {row['job_id']} from looping", reason, commands.explain(report, row)


def _short_request(row: Row, report: Report) -> _Wording:
    resource = "memory" if row["resource"] == "mem" else "time"
    reason = (
        f"{row['jobs']:,} of {row['of_jobs']:,} jobs ran out at {row['requested']}. "
        f"Its successful runs suggest {row['enough']}."
    )
    command = commands.directive(report, f"--{row['resource']}={row['enough']}")
    return f"Give {work(row, report)} more {resource}", reason, command


def _stuck(row: Row, report: Report) -> _Wording:
    jobs = words.count(row["jobs"], "waiting job")
    title = f"Clear {jobs} that will never start" if row["action"] == "stuck_never" else f"Unblock {jobs}"
    reason = f", whose reason is {row['reason']}" if row["reason"] else ""
    return title, f"Waiting will not help. Start with job {row['job_id']}{reason}.", commands.explain(report, row)


def _top_cause(row: Row, report: Report) -> _Wording:
    share = f" and {row['percent_of_loss']:.0f}% of the hours lost" if row["percent_of_loss"] else ""
    advice = report.advice(row["cause"]).replace("`", "")
    is_split = sum(each["cause"] == row["cause"] for each in report.tables["cost-by-cause"]) > 1
    which = f"Where {_WHO_CAN_FIX[row['owner']]}, this" if is_split else "This"
    reason = f"{which} cause accounts for {words.count(row['jobs'], 'job')}{share}. {advice}"
    question = "failed-jobs" if "user" in report.scope or not report.totals["cost-by-user"] > 1 else "cost-by-user"
    return f"Lose less to {causes.look(row['cause']).phrase}", reason, commands.query(report, question)


def _refunds(row: Row, report: Report) -> _Wording:
    title = f"{'Ask for a refund of' if report.is_personal else 'Refund'} {words.count(row['runs'], 'run')}"
    reason = "The fault lay with the cluster, not with the job."
    return f"{title} that the cluster broke", reason, commands.query(report, "refunds", "--format", "csv")


def _hidden(row: Row, report: Report) -> _Wording:
    title = f"Check the results of {words.count(row['jobs'], 'completed job')}"
    reason = "The scheduler reports success, but a program or a step died, or requests went unanswered."
    return title, reason, commands.query(report, "hidden-failures")


_WORDINGS: dict[str, Callable[[Row, Report], _Wording]] = {
    "suspect_node": _suspect_node,
    "burst": _burst,
    "nodes_out": _nodes_out,
    "flapping_node": _flapping_node,
    "log_gap": _log_gap,
    "repeat": _repeat,
    "requeue_loop": _requeue_loop,
    "short_request": _short_request,
    "stuck_never": _stuck,
    "stuck_needs_action": _stuck,
    "top_cause": _top_cause,
    "refunds": _refunds,
    "hidden": _hidden,
}
