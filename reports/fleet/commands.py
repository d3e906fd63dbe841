"""The commands that a report prints. Each works as it is pasted, in any folder, or is empty."""

import shlex
from datetime import datetime

from reports.explanation.follow_up import on_cluster, words_about_jobs
from reports.fleet.data import Report, Row


def slurm(report: Report, row: Row, *words: str) -> str:
    """For the row's cluster. Under false names it would do nothing, or the wrong thing."""
    return "" if report.is_anonymous else on_cluster(shlex.join(words), cluster_of(report, row))


def directive(report: Report, option: str) -> str:
    """A line for a job's script."""
    return "" if report.is_anonymous else f"#SBATCH {shlex.quote(option)}"


def explain(report: Report, job: Row) -> str:
    if report.source is None:
        return ""
    return f"{shlex.join(['swhy', 'explain', job['job_id'], *_cluster(report, job)])} {explain_options(report)}".strip()


def advised(report: Report, job: Row, command: str) -> str:
    """A command in a job's explanation. It must be told where the job is."""
    match words_about_jobs(command):
        case []:
            return on_cluster(command, cluster_of(report, job))
        case [job_id]:
            return explain(report, {"job_id": job_id, "cluster": job["cluster"]})
        case words:
            return _on_database(report, "swhy", *words, *_cluster(report, job))


def node(report: Report, row: Row) -> str:
    return _on_database(report, "swhy", "node", row["node"], *_cluster(report, row))


def explain_options(report: Report) -> str:
    return shlex.join(report.source.files or _database(report)) if report.source else ""


def query(report: Report, name: str, *options: str, period: tuple[datetime, datetime] | None = None) -> str:
    """The named question under the report's own filters, or for another period."""
    head = report.headline
    bounds = zip(("since", "until"), period or (head["asked_since"], head["asked_until"]), strict=True)
    times = {option: time.isoformat(timespec="seconds").removesuffix("T00:00:00") for option, time in bounds if time}
    filters = [word for option, value in (times | report.scope).items() for word in (f"--{option}", value)]
    filters += ["--with-cancelled"] * report.with_cancelled
    return _on_database(report, "swhy", "query", name, *filters, *options)


def _on_database(report: Report, *words: str) -> str:
    """Where no database was kept, it is made first."""
    if report.source is None:
        return ""
    command = shlex.join([*words, *_database(report)])
    if files := report.source.files:
        return f"{shlex.join(['swhy', 'ingest', *files, *_database(report)])} >&2 && {command}"
    return command


def cluster_of(report: Report, row: Row) -> str | None:
    """Only where another cluster may have a job with the same id, or a node of the same name."""
    return row["cluster"] if report.headline["has_several_clusters"] else None


def _cluster(report: Report, row: Row) -> list[str]:
    return ["--cluster", cluster] if (cluster := cluster_of(report, row)) else []


def _database(report: Report) -> list[str]:
    return ["--db", report.source.database] if report.source and report.source.database else []
