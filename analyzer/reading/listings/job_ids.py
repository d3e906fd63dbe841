"""Gives each row its job and step, also where the id is cut or the table has no id column."""

from hashlib import blake2b

import polars as pl

from analyzer.reading.listings.batch import Reading
from grammars.listings.values import NAMED_STEPS

# sacct leaves these blank on a step's row.
_JOB_ONLY = ("user", "partition", "uid", "limit")
_JOB, _STEP = pl.col("job_id"), pl.col("step")


def identify(cells: pl.DataFrame, reading: Reading, *, has_steps: bool) -> pl.DataFrame:
    """job_id, step and raw for each row."""
    if "short_id" in cells.columns:
        return cells.select(job_id="short_id", step=pl.lit(None, pl.String), raw=pl.lit(None, pl.Int64))
    written = next(
        (cells[field] for field in ("id", "raw_id") if field in cells.columns),
        pl.Series(dtype=pl.String).clear(len(cells)),
    )
    ids = written.str.splitn(".", 2).struct.rename_fields(["job_id", "step"]).struct.unnest()
    raw = pl.col("raw_id").str.split_exact(".", 1).struct[0] if "raw_id" in cells.columns else pl.lit(None)
    ids = ids.with_columns(
        cells.with_columns(raw=raw.cast(pl.Int64, strict=False), like_step=_looks_like_step(cells) & has_steps)[
            "raw", "like_step"
        ]
    )
    open_list = _JOB.str.contains("[", literal=True) & ~_JOB.str.ends_with("]")
    ids = ids.with_columns(
        pl.when(open_list).then(_JOB.str.strip_chars_end("+") + "...]").otherwise(_JOB).alias("job_id")
    )
    # A spreadsheet turns step 123.0 into 123.
    lost_step = _STEP.is_null() & pl.col("like_step") & (_JOB.shift() == _JOB)
    unclear = _JOB.is_null() | _JOB.str.ends_with("+") | _STEP.str.ends_with("+") | lost_step
    if ids.select(unclear.any()).item():
        ids = _complete(ids.with_columns(lost_step=lost_step.fill_null(False)), cells, reading)
    reading.last_job_id = ids["job_id"][-1]
    return ids.select("job_id", "step", "raw")


def _looks_like_step(cells: pl.DataFrame) -> pl.Expr:
    """Null where the columns cannot tell."""
    telling = [field for field in _JOB_ONLY if field in cells.columns and cells[field].is_not_null().any()]
    if telling:
        return pl.all_horizontal(pl.col(telling).is_null())
    return (
        pl.when(pl.col("name").is_in(NAMED_STEPS)).then(True) if "name" in cells.columns else pl.lit(None, pl.Boolean)
    )


def _complete(ids: pl.DataFrame, cells: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    is_cut, stem = _JOB.str.ends_with("+").fill_null(False), _JOB.str.strip_suffix("+")
    whole_above = pl.when(~is_cut).then(_JOB).forward_fill().fill_null(pl.lit(reading.last_job_id, pl.String))
    # An id that fills its column leaves no room for the dot of its steps.
    fills_column = whole_above.str.starts_with(stem) & (whole_above.str.len_chars() <= _JOB.str.len_chars())
    is_step = (
        _STEP.is_not_null()
        | pl.col("lost_step")
        | ((is_cut | _JOB.is_null()) & pl.col("like_step").fill_null(fills_column).fill_null(False))
    )
    name = cells["name"] if "name" in cells.columns else pl.lit(None, pl.String)
    ids = ids.with_columns(name=name, line_no=cells["line_no"], is_step=is_step, is_cut=is_cut)
    ids = ids.with_columns(_name_jobs(ids, cells, reading))

    above = pl.when(~pl.col("is_step") | ~(pl.col("is_cut") | _JOB.is_null())).then(_JOB).forward_fill()
    above = above.fill_null(pl.lit(reading.last_job_id, pl.String))
    start = _STEP.str.strip_suffix("+")
    named = pl.coalesce(
        *(pl.when((start != "") & pl.lit(step).str.starts_with(start)).then(pl.lit(step)) for step in NAMED_STEPS),
        pl.when(pl.col("name").is_in(NAMED_STEPS)).then("name"),
    )
    ids = ids.with_columns(
        job_id=pl.coalesce(above, _JOB, pl.lit("row-0")), named=named, run=(~pl.col("is_step")).cum_sum()
    )
    # sacct lists a job's numbered steps in order.
    position = (
        (pl.col("is_step") & pl.col("named").is_null()).cum_sum().over("run", "job_id").cast(pl.Int64) - 1
    ).cast(pl.String)
    step = pl.when(~_STEP.str.ends_with("+")).then(_STEP).when("is_step").then(pl.coalesce("named", position))
    return ids.with_columns(step=step)


def _name_jobs(ids: pl.DataFrame, cells: pl.DataFrame, reading: Reading) -> pl.Series:
    """A job whose id is cut or missing gets its raw id, or else one that no other job has."""
    is_job = ~ids["is_step"]
    nameless = (is_job & (ids["is_cut"] | ids["job_id"].is_null())).arg_true()
    if nameless.is_empty():
        return ids["job_id"]
    asked = cells["asked_job"] if "asked_job" in cells.columns else pl.lit(None, pl.String)
    rows = ids.with_columns(asked=asked)[nameless]
    # `sacct -j 123` names the job, unless it is an array with a row for each task.
    alone = pl.when(pl.col("asked").is_unique() & _JOB.is_null()).then("asked")
    rows = rows.select("job_id", "line_no", known=pl.coalesce(pl.col("raw").cast(pl.String), alone))
    contents = cells.select(pl.exclude("line_no", "seen"))[nameless].rows()
    names = []
    for (job_id, _, known), content in zip(rows.rows(), contents, strict=True):
        reading.job_rows += 1
        digest = blake2b(repr((reading.job_rows, sorted(map(str, content)))).encode(), digest_size=5).hexdigest()
        names.append(known or f"{job_id or 'row'}-{digest}")
    if len(unnamed := rows.filter(pl.col("known").is_null())):
        what = "jobs with no id or a cut one, which no other file can be joined to (ask sacct for JobID%30)"
        reading.report(what, len(unnamed), unnamed["line_no"][0])
    return ids["job_id"].clone().scatter(nameless, names)
