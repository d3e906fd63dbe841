"""Time stamps as written, turned into the cluster's wall-clock time."""

from datetime import datetime

import polars as pl

from analyzer.periods import FIRST_YEAR, LAST_YEAR

_STAMP = pl.col("stamp")
_TIME = pl.Datetime("us")
_LEAP_YEAR = 2000


def is_credible(times: pl.Expr) -> pl.Expr:
    return times.is_between(datetime(FIRST_YEAR, 1, 1), datetime(LAST_YEAR + 1, 1, 1), closed="left")


def without_absurd_times(lines: pl.DataFrame) -> pl.DataFrame:
    """Adds `is_misdated`. Such a line loses its time, and keeps it as its stamp."""
    time, is_misdated = pl.col("time"), pl.col("is_misdated")
    lines = lines.with_columns(is_misdated=~is_credible(time).fill_null(True))
    if not lines["is_misdated"].any():
        return lines
    return lines.with_columns(
        stamp=pl.coalesce(_STAMP, pl.when(is_misdated).then(time.dt.to_string("%Y-%m-%dT%H:%M:%S%.f"))),
        time=pl.when(~is_misdated).then(time),
    )


def with_times(lines: pl.DataFrame, timezone: str) -> pl.DataFrame:
    """Adds `time` from `stamp`. A stamp with no year gets the latest year that is not after `modified_time`."""
    is_yearless = _STAMP.str.contains(r"^[A-Z][a-z]{2} +[0-9]")
    iso = _STAMP.str.replace(" ", "T", literal=True).str.replace(",", ".", literal=True).str.replace("Z$", "+00:00")
    with_offset = _parse(iso, "%Y-%m-%dT%H:%M:%S%.f%#z", pl.Datetime("us", "UTC"))
    return lines.with_columns(
        time=pl.coalesce(
            _parse(iso, "%Y-%m-%dT%H:%M:%S%.f"),
            with_offset.dt.convert_time_zone(timezone).dt.replace_time_zone(None),
            _parse(_STAMP.str.slice(4), "%b %e %H:%M:%S %Y"),
        ),
        in_leap_year=pl.when(is_yearless).then(
            _parse(f"{_LEAP_YEAR} " + _six_digit_fraction(), "%Y %b %e %H:%M:%S%.f")
        ),
    ).pipe(_guess_years)


def _parse(text: pl.Expr, pattern: str, kind: pl.Datetime = _TIME) -> pl.Expr:
    return text.str.strptime(kind, pattern, strict=False)


def _six_digit_fraction() -> pl.Expr:
    """LogTimeFormat=thread_id writes 4711 microseconds as .4711."""
    halves = _STAMP.str.split_exact(".", 1)
    return pl.concat_str(halves.struct[0], halves.struct[1].str.zfill(6), separator=".", ignore_nulls=True)


def _guess_years(lines: pl.DataFrame) -> pl.DataFrame:
    day, modified = pl.col("in_leap_year"), pl.col("modified_time")
    new_years = (day.dt.month().forward_fill().diff() < -6).fill_null(False).cum_sum().cast(pl.Int32)

    def in_year(years: pl.Expr) -> pl.Expr:
        return day.dt.offset_by(pl.format("{}y", years - _LEAP_YEAR))

    lines = lines.with_columns(year=(modified.dt.year() + new_years - new_years.last()).over("file_id"))
    # Allow two days, since the cluster's zone can be ahead of the machine that copied the file.
    is_in_future = (in_year(pl.col("year")) > modified + pl.duration(days=2)).any().over("file_id")
    lines = lines.with_columns(pl.col("year") - is_in_future.cast(pl.Int32))
    return lines.with_columns(
        time=pl.coalesce("time", in_year(pl.col("year"))), year_is_guessed=day.is_not_null()
    ).drop("year", "in_leap_year")
