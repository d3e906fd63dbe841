"""The failed jobs as the page's script takes them, within the room that the page has for them."""

import json
import shlex

from jinja2.utils import htmlsafe_json_dumps

from reports.fleet import causes, words
from reports.fleet.data import Report, Row
from reports.text import printable

# With the chart library and the charts' rows, this keeps the page under 5 MB.
_ROOM_BYTES = 3_000_000
_LONGEST_TEXT = 600


def job_list(report: Report) -> Row:
    jobs, room = [], _ROOM_BYTES
    for row in report.tables["listed_jobs"]:
        job = _shortened(_job(row, report))
        room -= len(htmlsafe_json_dumps(job, dumps=json.dumps))
        if room < 0:
            break
        jobs.append((row["cost"], job))
    jobs.sort(key=lambda entry: -entry[0])
    shown = {row["cause"] for row in report.tables["listed_jobs"]}
    return {
        "jobs": [job for _, job in jobs],
        "causes": {
            row["cause"]: {"label": causes.look(row["cause"]).label, "colour": causes.look(row["cause"]).colour}
            | {"meaning": row["meaning"], "advice": row["advice"]}
            for row in report.tables["causes"]
            if row["cause"] in shown
        },
    }


def _job(row: Row, report: Report) -> Row:
    facts = {
        "Who can fix it": row["owner"] and words.code(row["owner"]),
        "Confidence": row["confidence"],
        "Exit code": row["exit_code"],
        "Ran for": row["elapsed_seconds"] and words.duration(row["elapsed_seconds"]),
        "Nodes": row["nodes"],
        "Partition": row["partition"],
        "Account": row["account"],
    }
    return {
        "id": row["job_id"],
        "name": row["job_name"],
        "user": row["user_name"],
        "cause": row["cause"],
        "doubt": None if row["confidence"] == "certain" else row["confidence"],
        "ended": row["end_time"] and f"{row['end_time']:%Y-%m-%d %H:%M}",
        "cpu": row["cpu_hours"] and words.number(row["cpu_hours"]),
        "gpu": row["gpu_hours"] and words.number(row["gpu_hours"]),
        "summary": row["summary"],
        "facts": [[name, str(value)] for name, value in facts.items() if value],
        "command": None if report.is_anonymous else shlex.join(["swhy", "explain", row["job_id"]]),
        **(row.get("explanation") or {}),
    }


def _shortened(value: object) -> object:
    match value:
        case str():
            return printable(value[:_LONGEST_TEXT]) + ("…" if len(value) > _LONGEST_TEXT else "")
        case list():
            return [_shortened(item) for item in value]
        case dict():
            return {key: _shortened(item) for key, item in value.items() if item}
    return value
