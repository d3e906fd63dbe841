"""Prometheus's text format. All are gauges, since pruning and better diagnoses can lower any count."""

from collections.abc import Sequence
from typing import Any

from reports.text import printable

# By the column that has the figure. Prometheus counts time in seconds, so an hour lost is 3600.
HELP = {
    "ended_jobs": "Stored jobs that have ended.",
    "failed_jobs": "Stored jobs that failed.",
    "lost_cpu_seconds": "CPU time of the stored runs that failed, where their size is known.",
    "lost_gpu_seconds": "GPU time of the stored runs that failed, where their size is known.",
    "recent_ended_jobs": "Jobs that ended in the last 24 hours.",
    "recent_failed_jobs": "Jobs that failed in the last 24 hours.",
    "recent_lost_cpu_seconds": "CPU time of the runs that failed in the last 24 hours.",
    "recent_lost_gpu_seconds": "GPU time of the runs that failed in the last 24 hours.",
    "nodes_out": "Nodes that were drained or down, and have not been seen to return.",
    "nodes_suspect": "Nodes that failed more jobs than their share, up to the last week of the data.",
    "outages_open": "Outages that reach the last hour of the data, or most of whose nodes are still out.",
    "newest_data_age_seconds": "Time since the newest stored line or record, when these figures were made.",
    "newest_data_timestamp_seconds": "Time of the newest stored line or record.",
}


def prometheus_text(rows: Sequence[dict[str, Any]]) -> str:
    """In a row, each column that is not in HELP is a label."""
    lines = []
    for name, meaning in HELP.items():
        lines += [f"# HELP swhy_{name} {meaning}", f"# TYPE swhy_{name} gauge"]
        series: dict[str, float] = {}
        for row in rows:
            if row.get(name) is not None:
                labels = ",".join(f'{key}="{_escaped(value)}"' for key, value in row.items() if key not in HELP)
                series[labels] = series.get(labels, 0) + row[name]  # two odd names can print alike
        lines += [f"swhy_{name}{{{labels}}} {round(value)}" for labels, value in sorted(series.items())]
    return "\n".join(lines) + "\n"


def _escaped(value: str | None) -> str:
    return printable(value or "").replace("\\", "\\\\").replace('"', '\\"')
