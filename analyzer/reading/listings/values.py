"""Columns of text as typed values. A column with few distinct values is parsed once for each of them."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import polars as pl

from analyzer.reading.matching import extract_fields
from grammars.compiled import Compiled
from grammars.listings import values
from grammars.listings.form import Form

_UNITS = {unit: 1024.0**power for power, unit in enumerate("KMGTP", 1)}
MEBIBYTE = 1 << 20


def each_distinct(texts: pl.Series, read: Callable[[str], tuple[Any, ...]], **types: type[pl.DataType]) -> pl.DataFrame:
    """One row a text, with what `read` makes of it; an empty tuple stands for a row of nulls."""
    distinct = texts.drop_nulls().unique()
    rows = [read(text) or (None,) * len(types) for text in distinct]
    return pl.DataFrame(rows, types, orient="row")[texts.cast(pl.Enum(distinct)).to_physical()]


def job_state(text: str) -> tuple[str | None, ...]:
    """The state in full, and who cancelled."""
    parts = values.JOB_STATE.parse(text)
    if parts is None:
        return ()
    word = parts["state"].upper()
    state = values.JOB_STATES.get(word) or next((s for s in values.JOB_STATES.values() if s.startswith(word)), word)
    return state, None if text.endswith("+") else parts.get("by")


def exit_status(text: str) -> tuple[str | int, ...]:
    """`code:signal`, and the code."""
    parts = values.EXIT_STATUS.parse(text)
    if parts is None:
        return ()
    if "days" in parts:
        code, signal = divmod(round(float(parts["days"].replace(",", ".")) * 1440), 60)
    else:
        code, signal = int(parts["code"]), int(parts.get("signal", 0))
    if half := parts.get("half"):
        code = code % 12 + 12 * ("P" in half)
    # Slurm never gives both. A spreadsheet does, when it carries the 125 minutes of 0:125 over into hours.
    if code * 60 + signal == 125:
        code, signal = 0, 125
    return f"{code}:{signal}", code


def user(text: str) -> tuple[str | int | None, ...]:
    """The name and the uid in `amara(1001)`."""
    parts = values.USER.parse(text) or {"name": text}
    return parts.get("name"), int(parts["uid"][:18]) if "uid" in parts else None


@lru_cache(maxsize=4096)
def resources(text: str) -> tuple[float | str | None, ...]:
    """CPUs, nodes, GPUs, bytes of memory, the billing weight and the GPUs' type in a list of trackable resources."""
    if values.CUT.fits(text):
        return ()
    amounts = {found["name"]: found["amount"] for found in values.RESOURCE.find_all(text)}
    types = sorted(name.removeprefix("gres/gpu:") for name in amounts if name.startswith("gres/gpu:"))
    typed_gpus = sum(_amount(amounts[f"gres/gpu:{name}"]) or 0 for name in types)
    cpus, nodes, gpus, billing = (_amount(amounts.get(name, "")) for name in ("cpu", "node", "gres/gpu", "billing"))
    memory = _amount(amounts.get("mem", ""), MEBIBYTE)
    return (cpus, nodes, gpus or typed_gpus, memory, billing, ",".join(types) or None) if amounts else ()


def gpus_requested(text: str) -> tuple[float, str | None]:
    """How many, and of which type."""
    requests = values.GPU_REQUEST.find_all(text)
    types = sorted({request["type"] for request in requests if "type" in request})
    return sum(float(request.get("count", 1)) for request in requests), ",".join(types) or None


def memory_request(text: str) -> tuple[float | str | None, ...]:
    """Bytes, and `n` or `c` where they are for each node or CPU."""
    parts = values.SIZE.parse(text)
    return (_amount(text, MEBIBYTE), parts.get("per")) if parts else ()


def count(text: str) -> tuple[float, ...]:
    parts = values.COUNT.parse("".join(filter(str.isdigit, text)) if values.GROUPED.fits(text) else text)
    return (float(parts["amount"]) * _UNITS.get(parts.get("unit", ""), 1),) if parts else ()


def _amount(text: str, plain_unit: float = 1) -> float | None:
    parts = values.SIZE.parse(text)
    return float(parts["amount"].replace(",", ".")) * _UNITS.get(parts.get("unit", ""), plain_unit) if parts else None


def seconds(texts: pl.Series, plain_unit: int = 1) -> pl.Series:
    """Durations. A plain number counts in `plain_unit` seconds."""
    days, hours, minutes = (_number(name).fill_null(0) for name in ("days", "hours", "minutes"))
    clock = days * 86400 + hours * 3600 + minutes * 60 + _number("seconds")
    if (is_grouped := texts.str.contains(values.GROUPED.whole)).any():
        texts = texts.str.replace_all("[^0-9]", "").zip_with(is_grouped, texts)
    return _computed(
        texts, values.DURATION, pl.when(pl.col("minutes").is_null()).then(clock * plain_unit).otherwise(clock)
    )


def size_bytes(texts: pl.Series) -> pl.Series:
    # Nearly every value is in whole kibibytes, and few are the same.
    plain = texts.str.strip_suffix("K").cast(pl.UInt64, strict=False).cast(pl.Float64)
    plain = plain.set(~texts.str.ends_with("K").fill_null(False), None) * _UNITS["K"]
    value = _number("amount") * pl.col("unit").replace_strict(_UNITS, default=1.0)
    return plain.fill_null(_computed(texts.set(plain.is_not_null(), None), values.SIZE, value))


def _number(field: str) -> pl.Expr:
    return pl.col(field).str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)


def _computed(texts: pl.Series, form: Form, value: pl.Expr) -> pl.Series:
    distinct = texts.drop_nulls().unique()
    fields = extract_fields(distinct, Compiled(form.whole, form.compiled.groups, ()))
    return texts.replace_strict(distinct, fields.select(value).to_series(), default=None, return_dtype=pl.Float64)
