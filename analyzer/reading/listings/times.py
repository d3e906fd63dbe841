"""A column of times, in whatever spelling, as the cluster's wall-clock time."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import polars as pl

from analyzer.errors import InputError
from analyzer.reading.listings.batch import TIME, Reading
from analyzer.reading.stamps import is_credible
from grammars.listings import times, values

_SPREADSHEET_DAY_ZERO = datetime(1899, 12, 30)


def read_times(cells: pl.DataFrame, fields: list[str], reading: Reading) -> pl.DataFrame:
    """The fields as times; null where a cell is blank, absurd or not understood."""
    return _as_written(cells, fields, reading).select(pl.when(is_credible(pl.col(name))).then(name) for name in fields)


def _as_written(cells: pl.DataFrame, fields: list[str], reading: Reading) -> pl.DataFrame:
    zone = reading.options.timezone
    read = cells.select(pl.col(fields).str.to_datetime("%Y-%m-%dT%H:%M:%S", time_unit="us", strict=False, cache=False))
    odd = [cells.filter(read[field].is_null()).select("line_no", text=field) for field in fields]
    spellings = pl.concat(odd).filter(~pl.col("text").is_in(values.BLANKS)).unique("text", maintain_order=True)
    if spellings.is_empty():
        return read
    is_epoch = pl.col("text").str.contains(times.EPOCH.whole)
    instant = pl.from_epoch(pl.col("text").cast(pl.Int64)).dt.replace_time_zone("UTC").dt.convert_time_zone(zone)
    epochs = spellings.filter(is_epoch).select("text", time=instant.dt.replace_time_zone(None).cast(TIME))
    spelt = [
        (line_no, text, parts)
        for line_no, text in spellings.filter(~is_epoch).rows()
        if (parts := times.TIME.parse(text))
    ]
    _settle_order(spelt, reading)
    others = [(text, wall_time(parts, reading)) for _, text, parts in spelt]
    for line_no, text, parts in spelt:
        if not parts.keys() & {"year", "serial"}:
            reading.report("times with no full date, counted back from the file's own date", 1, line_no, text)
    known = pl.concat([epochs, pl.DataFrame(others, epochs.schema, orient="row")])
    return read.with_columns(
        read[field].fill_null(
            cells[field].replace_strict(known["text"], known["time"], default=None, return_dtype=TIME)
        )
        for field in fields
    )


def wall_time(parts: dict[str, str], reading: Reading) -> datetime | None:
    """The time that the fields of the TIME grammar stand for; None for a day that does not exist."""
    zone = ZoneInfo(reading.options.timezone)
    if "epoch" in parts:
        return datetime.fromtimestamp(int(parts["epoch"]), zone).replace(tzinfo=None)
    if "serial" in parts:
        return _SPREADSHEET_DAY_ZERO + timedelta(seconds=round(float(parts["serial"].replace(",", ".")) * 86400))
    hour = int(parts.get("hour", 0))
    if half := parts.get("half"):
        hour = hour % 12 + 12 * ("p" in half.lower())
    try:
        time = _day(parts, reading).replace(
            hour=hour, minute=int(parts.get("minute", 0)), second=int(parts.get("second", 0))
        )
        if offset := parts.get("offset", "").strip():
            written = UTC if offset.isalpha() else datetime.strptime(offset, "%z").tzinfo
            return time.replace(tzinfo=written).astimezone(zone).replace(tzinfo=None)
    except (ValueError, OverflowError):
        return None
    return time


def _day(parts: dict[str, str], reading: Reading) -> datetime:
    today = reading.options.modified.replace(hour=0, minute=0, second=0, microsecond=0)
    if "first" in parts:
        day_first = reading.day_first or parts["mark"] == "."
        day, month = (parts["first"], parts["next"]) if day_first else (parts["next"], parts["first"])
    elif "day" in parts:
        day, month = parts["day"], parts["month"]
    else:
        word = parts.get("relative", "")[:3].lower()
        # Slurm names a weekday only for the days to come.
        ahead = (times.WEEKDAYS.index(word) - today.weekday()) % 7 if word in times.WEEKDAYS else 0
        return today + timedelta(days={"yst": -1, "tom": 1}.get(word, ahead))
    number = int(month) if month.isdigit() else times.MONTHS.index(month[:3].lower()) + 1
    if year := parts.get("year"):
        return datetime(int(year) + 2000 * (len(year) == 2), number, int(day))
    return datetime(today.year - ((number, int(day)) > (today.month, today.day)), number, int(day))


def _settle_order(spelt: list[tuple[int, str, dict[str, str]]], reading: Reading) -> None:
    """Whether 03/04/2025 is in March or April follows from any date in the file with a day above 12."""
    numbered = [
        (line_no, text, int(parts["first"]), int(parts["next"]))
        for line_no, text, parts in spelt
        if "first" in parts and parts["mark"] != "." and int(parts["first"]) != int(parts["next"])
    ]
    if reading.day_first is None and numbered:
        orders = {first > 12 for _, _, first, second in numbered if max(first, second) > 12}
        if len(orders) != 1:
            line_no, text, _, _ = numbered[0]
            raise InputError(
                f"line {line_no}: cannot tell the day from the month in {text!r}; save dates as 2025-03-04 10:15:02"
            )
        reading.day_first = orders.pop()
