"""The report as one HTML file that needs nothing else."""

import shlex
from collections.abc import Callable

from markupsafe import Markup

from reports.fleet import charts, opening
from reports.fleet.actions import actions, query_command
from reports.fleet.data import Report
from reports.fleet.job_list import job_list
from reports.fleet.rendering import fill
from reports.fleet.sections import sections


def render(report: Report, chart_library: Callable[[], str]) -> str:
    """`chart_library` gives Vega as a script. It is called only if there is something to draw."""
    costs, trends, nodes = charts.cost_charts(report), charts.trend_charts(report), charts.node_chart(report)
    return fill(
        "report.html",
        report=report,
        opening=opening,
        actions=actions(report),
        parts=sections(report),
        cost_charts=costs,
        trend_charts=trends,
        node_chart=nodes,
        heat_limit=charts.heat_limit(report),
        listed=job_list(report),
        list_command=shlex.join(query_command(report, "failed-jobs")),
        chart_library=Markup(chart_library()) if costs or trends or nodes else None,
    )
