"""swhy metrics"""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

from typer import Option

from analyzer.commands import options
from analyzer.config import database_path
from analyzer.printing import replace_atomically


def metrics(
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Replace this file at once, and print nothing.")
    ] = None,
    db: options.Db = None,
) -> None:
    """Print Prometheus text, for node_exporter's textfile collector.

    Example: swhy metrics -o /var/lib/prometheus/node-exporter/swhy.prom
    """
    from analyzer.operations import opening
    from analyzer.operations.metrics import samples
    from reports.metrics import prometheus_text

    with opening.reading(database_path(db)) as connection:
        text = prometheus_text(samples(connection, datetime.now(UTC)))
    if output:
        replace_atomically(output, text)
    else:
        print(text, end="")
