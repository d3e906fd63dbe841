"""The failed jobs as the page's script takes them, within the room that the page has for them."""

import json
import shlex

from jinja2.utils import htmlsafe_json_dumps

from reports.explanation import Explanation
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
        "Name": row["job_name"],
        "User": row["user_name"],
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
        "command": None if report.is_anonymous else shlex.join(report.explain_command(row)),
        **(_explanation(report.explanations[row["job_key"]]) if row["job_key"] in report.explanations else {}),
    }


def _explanation(explanation: Explanation) -> Row:
    return {
        "notes": explanation.notes,
        "advice": [{"text": advice.text, "command": advice.command} for advice in explanation.advice],
        "also": explanation.also,
        "timeline": [
            {
                "time": entry.time and f"{entry.time.day} {entry.time:%b %H:%M:%S}",
                # The folder tells one node's log, or one run's err.txt, from another's.
                "place": "/".join(entry.path.split("/")[-2:]) + (f":{entry.line_no}" if entry.line_no else ""),
                "text": entry.text,
                "isCause": entry.role == "root",
            }
            for entry in explanation.timeline
        ],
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
