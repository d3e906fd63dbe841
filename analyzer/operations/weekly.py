"""A folder of weekly reports: each week in three forms, an index, and a record of who was mailed."""

import json
from pathlib import Path

from analyzer.config import load_config
from analyzer.errors import SwhyError
from analyzer.operations import mail, questions
from analyzer.operations.report import report_html
from analyzer.printing import replace_atomically, warn
from reports.fleet import digest
from reports.fleet.data import Report, Row

_WEEK_FILES = "[0-9][0-9][0-9][0-9]-W[0-9][0-9].json"


def publish(report: Report, folder: Path) -> str:
    """Writes the week and the index, and gives the text summary. Doing it again changes nothing."""
    page = folder / f"{report.title}.html"
    summary = digest.text(report)
    if _only_folder_has_data(folder, report):
        return f"{summary}\nKept the earlier report, which has data: {page}\n"
    replace_atomically(page, report_html(report))
    replace_atomically(page.with_suffix(".md"), digest.markdown(report))
    replace_atomically(page.with_suffix(".json"), digest.as_json(report, list(questions.descriptions())))
    weeks = [week for path in sorted(folder.glob(_WEEK_FILES), reverse=True) if (week := _read_week(path))]
    replace_atomically(folder / "index.html", digest.index(weeks))
    return f"{summary}\nFull report: {page}\n"


def mail_once(report: Report, folder: Path, addresses: list[str]) -> None:
    """Each address gets a week's report once, and again only if its figures have changed."""
    if _only_folder_has_data(folder, report):
        warn("nothing was mailed, since the database no longer holds that week")
        return
    record = folder / f".{report.title}.mailed"
    subject = digest.title(report)
    sent = record.read_text(encoding="utf-8").splitlines() if record.exists() else []
    due = [address for address in addresses if f"{address} {subject}" not in sent]
    if len(due) < len(addresses):
        warn(f"already mailed to {', '.join(sorted({*addresses} - {*due}))}; delete {record} to send it again")
    if not due:
        return
    page = folder / f"{report.title}.html"
    attachment = (page.name, page.read_text(encoding="utf-8"))
    refused = mail.send(load_config().mail, due, subject, digest.text(report), attachment)
    sent += [f"{address} {subject}" for address in due if address not in refused]
    replace_atomically(record, "".join(f"{line}\n" for line in sent))
    if refused:
        raise SwhyError("the mail server refused " + ", ".join(f"{to} ({why})" for to, why in refused.items()))


def _only_folder_has_data(folder: Path, report: Report) -> bool:
    """When the history was pruned or lost since, the folder's report is the only record of the week."""
    earlier = _read_week(folder / f"{report.title}.json")
    return bool(earlier and earlier["has_data"] and not report.headline["has_data"])


def _read_week(path: Path) -> Row | None:
    if not path.exists():
        return None
    try:
        week = json.loads(path.read_text(encoding="utf-8"))
        totals = {key: week["totals"][key] for key in ("ended_jobs", "failed_jobs", "cpu_hours", "gpu_hours")}
        return {key: week[key] for key in ("since", "has_data", "summary")} | {"week": path.stem, "totals": totals}
    except (OSError, ValueError, LookupError, TypeError):
        warn(f"{path} is not a week's report, and is left out of the index")
        return None
