"""The report as one HTML file that needs nothing else."""

from collections.abc import Callable

from markupsafe import Markup

from reports.fleet import commands, links, opening, partial
from reports.fleet.actions import actions
from reports.fleet.data import Report
from reports.fleet.job_list import job_list
from reports.fleet.rendering import fill
from reports.fleet.sections import sections


def render(report: Report, chart_library: Callable[[], str] | None) -> str:
    """`chart_library` gives Vega as a script, and is called only if there is something to draw.

    Without one the page has no charts, which makes it a megabyte smaller and much quicker to write.
    """
    costs, trends, nodes, heat_limit = {}, {}, None, 0
    if chart_library:
        from reports.fleet import charts  # Altair takes seconds to import

        costs, trends, nodes = charts.cost_charts(report), charts.trend_charts(report), charts.node_chart(report)
        heat_limit = charts.heat_limit(report)
    return fill(
        "report.html",
        report=report,
        opening=opening,
        partial=partial,
        links=links,
        actions=actions(report),
        parts=sections(report),
        cost_charts=costs,
        trend_charts=trends,
        node_chart=nodes,
        heat_limit=heat_limit,
        listed=job_list(report),
        list_command=commands.query(report, "failed-jobs"),
        chart_library=Markup(chart_library()) if chart_library and (costs or trends or nodes) else None,
    )
