"""Tells whether rows with no header have a command's default columns."""

from dataclasses import replace

from analyzer.reading.listings.fitting import fit_row, is_sound
from analyzer.reading.listings.layout import Layout, named_layout, place_columns, spans_of
from grammars.schedulers import SCHEDULERS
from grammars.slurm import SACCT_DEFAULT, SACCT_DEFAULT_RULER

_WIDEST_NAME = 15
_DEFAULTS = {names: scheduler for scheduler in SCHEDULERS for names in scheduler.default_columns}


def default_layout(rows: list[str]) -> Layout | None:
    for names, scheduler in _DEFAULTS.items():
        named = named_layout(names, None)
        layout = named and replace(place_columns(named, rows), scheduler=scheduler.name)
        # Only Slurm's own sacct prints separators, so with them these columns are no other scheduler's default.
        if layout is None or (layout.separator and not scheduler.has_slurm_sacct):
            continue
        if names == SACCT_DEFAULT and not layout.separator:
            layout = replace(layout, spans=spans_of(SACCT_DEFAULT_RULER), is_ruled=True)
        # A few rows may hold the separator in a job's name, but not most.
        if 2 * sum(_is_default_row(layout, row) for row in rows) > len(rows):
            return layout
    return None


def _is_default_row(layout: Layout, row: str) -> bool:
    """Stricter than reading is, since nothing but the values shows that these are the columns."""
    cells = row.split(layout.separator) if layout.separator else fit_row(layout, row)
    if not cells or not is_sound(layout, cells):
        return False
    by_field = dict(zip(layout.fields, cells, strict=True))
    return (
        (layout.separator is not None or "  " not in by_field.get("name", ""))
        and (layout.separator is not None or len(by_field.get("name", "")) <= _WIDEST_NAME)
        and ":" in (by_field.get("exit") or ":")
        and (by_field.get("end", "Unknown") == "Unknown" or "-" in by_field["end"])
    )
