"""The report's Altair charts, as Vega-Lite specifications. Their text and grid take the page's colours from its CSS."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Any

import altair as alt

from reports.fleet import causes, links, partial, words
from reports.fleet.data import Report, Row

Spec = dict[str, Any]

_SHOWN_CAUSES = 9
_UNITS = {"jobs": "Failed jobs", "cpu_hours": "CPU-hours lost", "gpu_hours": "GPU-hours lost"}
_HEAT = "#c2410c"
_NO_RECORDS = "#8a94a3"


def cost_charts(report: Report) -> dict[str, Spec]:
    """By title: the failed jobs by cause, and the hours lost where they are known well enough."""
    rows = [row | {"jobs": row["failed_jobs"]} for row in report.tables["cost-by-cause"] if row["jobs"]]
    # The costliest and the commonest take turns, so that neither chart hides its longest bar among the others.
    few = sum(row["jobs"] for row in rows) / 200
    visible = [row for row in rows if row["jobs"] >= few or (row["percent_of_loss"] or 0) >= 0.5]
    turns = zip(visible, sorted(visible, key=lambda row: -row["jobs"]), strict=True)
    named = list(dict.fromkeys(row["cause"] for turn in turns for row in turn))[:_SHOWN_CAUSES]
    totals: dict[str, dict[str, float]] = {}
    for row in sorted(rows, key=lambda row: row["cause"] not in named):
        sums = totals.setdefault(row["cause"] if row["cause"] in named else "other", dict.fromkeys(_UNITS, 0))
        for unit in _UNITS:
            sums[unit] += row[unit] or 0
    if len(totals) < 2:
        return {}
    units = sorted(_units(report), key=lambda unit: unit == "jobs")
    return {
        _UNITS[unit]: _cost_chart(totals, unit) for unit in units if max(sums[unit] for sums in totals.values()) >= 0.1
    }


def trend_charts(report: Report) -> dict[str, Spec]:
    """By title: failures over time in each unit that is known."""
    rows = report.tables["trend"]
    if len({row["start_time"] for row in rows}) < 2:
        return {}
    return {
        _UNITS[unit]: _trend_chart(report, unit)
        for unit in _units(report)
        if any((row[unit] or 0) >= 0.1 for row in rows)
    }


def node_chart(report: Report) -> Spec | None:
    rows = report.tables["node_map"]
    if len({row["node"] for row in rows}) < 2 or len({row["start_time"] for row in rows}) < 2:
        return None
    several = len({row["cluster"] for row in rows}) > 1
    values = [
        _step(report, row)
        | {key: row[key] for key in ("runs", "failures", "incidents")}
        | {"node": (f"{row['cluster']} " if several else "") + row["node"] + (" ⚑" if row["is_suspect"] else "")}
        | {"link": _node_link(report, row) if row["failures"] else None}
        for row in rows
    ]
    nodes = list(dict.fromkeys(value["node"] for value in values))
    tooltip = _tooltips(node="Node", when="When", failures="Failed runs", runs="Runs ended", incidents="Incidents")
    base = alt.Chart().encode(
        y=alt.Y("node:N", sort=None, title=None, scale=alt.Scale(domain=nodes), axis=alt.Axis(labelLimit=110)),
        tooltip=tooltip,
    )
    heat = alt.Scale(type="pow", exponent=1.6, domain=[0, heat_limit(report)], range=[0.05, 1], clamp=True)
    cells = base.mark_rect(color=_HEAT, height=alt.RelativeBandSize(0.88), aria=False).encode(
        x=_time_axis(report), x2="end:T", opacity=alt.Opacity("failures:Q", scale=heat, legend=None)
    )
    incidents = (
        base.transform_filter("datum.incidents > 0")
        .mark_point(shape="diamond", filled=True, size=55, opacity=1)
        .encode(x="middle:T")
    )
    layers = [cells, incidents] if any(row["incidents"] for row in rows) else [cells]
    return _spec(alt.layer(*layers), values, 17 * len(nodes), "Failed runs and incidents by node over time")


def heat_limit(report: Report) -> int:
    """The count at which a cell is darkest. One huge array must not wash out the rest."""
    counts = sorted(row["failures"] for row in report.tables["node_map"])
    return max([3, *counts[len(counts) * 99 // 100 :][:1]])


def _units(report: Report) -> list[str]:
    return list(_UNITS) if report.headline["has_whole_hours"] else ["jobs"]


def _node_link(report: Report, row: Row) -> str:
    return links.to(
        show="runs", node=row["node"], **links.step(report, row["start_time"]), **links.cluster(report, row)
    )


def _cause_filters(cause: str, named: Iterable[str], unit: str) -> dict[str, str]:
    """Hours are those of runs."""
    show = {"show": "jobs" if unit == "jobs" else "runs"}
    return show | ({"not": ",".join(sorted({*named} - {"other"}))} if cause == "other" else {"cause": cause})


def _cost_chart(totals: dict[str, dict[str, float]], unit: str) -> Spec:
    values = [
        {
            "cause": causes.look(cause).label,
            "colour": causes.look(cause).colour,
            "amount": sums[unit],
            "text": words.number(sums[unit]),
            "link": links.to(**_cause_filters(cause, totals, unit)),
        }
        for cause, sums in totals.items()
    ]
    room = alt.Scale(domain=[0, 1.45 * max(sums[unit] for sums in totals.values())], nice=False)
    base = alt.Chart().encode(
        x=alt.X("amount:Q", axis=None, scale=room),
        y=alt.Y("cause:N", sort=None, title=None, axis=alt.Axis(labelFontSize=13, labelPadding=8)),
        tooltip=_tooltips(cause="Cause", text=_UNITS[unit]),
    )
    bars = base.mark_bar(size=16, cornerRadiusEnd=2).encode(color=alt.Color("colour:N", scale=None))
    labels = base.mark_text(align="left", dx=5, fontSize=12).encode(text="text:N")
    return _spec(alt.layer(bars, labels), values, 26 * len(values), f"{_UNITS[unit]} by cause")


def _trend_chart(report: Report, unit: str) -> Spec:
    named = {row["cause"] for row in report.tables["trend"]}
    values = [
        _step(report, row)
        | {"cause": causes.look(row["cause"]).label, "colour": causes.look(row["cause"]).colour, "place": row["place"]}
        | {"amount": row[unit], "text": words.number(row[unit])}
        | {"link": links.to(**_cause_filters(row["cause"], named, unit), **links.step(report, row["start_time"]))}
        for row in report.tables["trend"]
        if row[unit]
    ]
    axis = alt.Axis(grid=True, tickCount=4, tickMinStep=1 if unit == "jobs" else 0, format=",~f")
    bars = (
        alt.Chart()
        .transform_stack(stack="amount", groupby=["start"], sort=[alt.SortField("place")], as_=["low", "high"])
        .mark_rect()
        .encode(
            x=_time_axis(report),
            x2="end:T",
            y=alt.Y("high:Q", title=f"{_UNITS[unit]} per {_step_name(report)}", axis=axis),
            y2="low:Q",
            color=alt.Color("colour:N", scale=None),
            tooltip=_tooltips(when="When", cause="Cause", text=_UNITS[unit]),
        )
    )
    marks = [
        {
            "middle": _milliseconds(_middle_of_bar(report, max(row["start_time"], report.headline["bulk_start"]))),
            "when": words.spell(row["start_time"], row["end_time"]),
            "link": links.behind(report, "bursts", row),
        }
        | {key: row[key] for key in ("jobs", "users")}
        for row in report.tables["bursts"]
    ]
    bursts = (
        alt.Chart(alt.InlineData(marks))
        .mark_point(shape="triangle-down", filled=True, size=70, opacity=1)
        .encode(x="middle:T", y=alt.value(-6), tooltip=_tooltips(when="Outage", jobs="Jobs", users="Users"))
    )
    gaps = [
        {"start": _milliseconds(gap["start_time"]), "end": _milliseconds(gap["end_time"])}
        | {"when": words.spell(gap["start_time"], gap["end_time"])}
        for gap in partial.gaps(report)
    ]
    shade = (
        alt.Chart(alt.InlineData(gaps))
        .mark_rect(color=_NO_RECORDS, opacity=0.2)
        .encode(x=_time_axis(report), x2="end:T", tooltip=_tooltips(when="No records"))
    )
    chart = alt.layer(*[shade] * bool(gaps), bars, *[bursts] * bool(marks))
    return _spec(chart, values, 220, f"{_UNITS[unit]} over time, by cause")


def _step(report: Report, row: Row) -> Row:
    """Where one step's bar stands, with a little air on each side."""
    start, step = row["start_time"], report.tables["time_axis"][0]["step"]
    when = words.period(start, start + step) if step >= timedelta(days=1) else words.spell(start, start + step)
    if step < timedelta(minutes=1):
        when = f"{words.moment(start)}:{start:%S}"
    edges = {"start": 0.05, "middle": 0.5, "end": 0.95}
    return {name: _milliseconds(start + step * part) for name, part in edges.items()} | {"when": when}


def _middle_of_bar(report: Report, time: datetime) -> datetime:
    axis = report.tables["time_axis"][0]
    step: timedelta = axis["step"]
    first: datetime = axis["axis_start"]
    return time - (time - first) % step + step / 2


def _step_name(report: Report) -> str:
    seconds = report.tables["time_axis"][0]["step_seconds"]
    units = (("week", 604_800), ("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1))
    unit, size = next((unit, size) for unit, size in units if seconds >= size)
    return words.count(seconds // size, unit).removeprefix("1 ")


def _time_axis(report: Report) -> alt.X:
    axis = report.tables["time_axis"][0]
    days = (axis["axis_end"] - axis["axis_start"]) / timedelta(days=1)
    date = "utcFormat(datum.value, '{}')".format("%b %Y" if days > 180 else "%-d %b" if days > 10 else "%a %-d %b")
    clock = "%H:%M:%S" if axis["step_seconds"] < 60 else "%H:%M"
    label = f"datum.value % 86400000 ? utcFormat(datum.value, '{clock}') : {date}"
    first, last = _milliseconds(axis["axis_start"]), _milliseconds(axis["axis_end"])
    return alt.X(
        "start:T",
        title=None,
        scale=alt.Scale(type="utc", domainMin=first, domainMax=last),
        axis=alt.Axis(labelExpr=label, tickCount=alt.ExprRef("max(3, min(8, width / 100))"), ticks=True, domain=True),
    )


def _milliseconds(time: datetime) -> int:
    """Wall-clock time passed off as UTC, so that the reader's own zone does not move it."""
    return int(time.replace(tzinfo=UTC).timestamp() * 1000)


def _tooltips(**titles: str) -> list[alt.Tooltip]:
    return [alt.Tooltip(f"{field}:N", title=title) for field, title in titles.items()]


def _spec(chart: alt.LayerChart | alt.FacetChart, values: list[Row], height: int, description: str) -> Spec:
    # The tests validate these, and the rows go in last: Altair would take seconds to check each of them.
    spec: Spec = (
        chart.properties(data=alt.NamedData("rows"), width="container", height=height, description=description)
        .configure(background="transparent", font="system-ui, Inter, sans-serif", padding=2)
        .configure_view(stroke=None)
        .configure_axis(domain=False, ticks=False, grid=False, labelFontSize=12, labelPadding=5, titleFontSize=12)
        .configure_axisY(titleFontWeight="normal", titlePadding=10)
        .configure_axisX(labelOverlap="greedy", labelSeparation=10)
        .to_dict(validate=False)
    )
    return spec | {"datasets": spec.get("datasets", {}) | {"rows": values}}
