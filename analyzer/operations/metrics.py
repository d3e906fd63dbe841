"""The figures of `swhy metrics`. Each select of queries/metrics/ gives labels and figures."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from analyzer.operations import questions
from analyzer.operations.report import answered
from analyzer.store import statements
from analyzer.store.engine import Connection


def samples(db: Connection, now: datetime) -> list[dict[str, Any]]:
    """`now` has a zone."""
    zone = ZoneInfo(statements.cluster_timezone(db))
    clock = now.astimezone(zone).replace(tzinfo=None)
    with answered(db, questions.Filters(), [questions.relation_name("node-incidents")]):
        clusters = statements.rows(db, "metrics/clusters", now=clock)
    for cluster in clusters:
        if newest := cluster.pop("newest_time"):
            seconds = cluster["newest_data_timestamp_seconds"] = newest.replace(tzinfo=zone).timestamp()
            cluster["newest_data_age_seconds"] = now.timestamp() - seconds
    return clusters + statements.rows(db, "metrics/ended", now=clock) + statements.rows(db, "metrics/losses", now=clock)
