"""Turns cells of text, from whichever reader, into job and node records."""

from typing import Any

import polars as pl

from analyzer.reading.background import in_background
from analyzer.reading.listings import values as read
from analyzer.reading.listings.batch import JOB_SCHEMA, NODE_SCHEMA, TIME, Reading, conform
from analyzer.reading.listings.job_ids import identify
from analyzer.reading.listings.output_paths import expand_paths
from analyzer.reading.listings.times import read_times
from grammars import schedulers
from grammars.listings import values
from grammars.listings.fields import FIELDS, Field, Holds
from grammars.scheduler import Scheduler

_FLOAT = pl.Float64
# Far above anything real, and far enough below the limits of SQL's types that sums and products fit.
_LARGEST = {
    **dict.fromkeys(("node_count", "cpus", "gpus", "restarts"), 10**8),
    **dict.fromkeys(("elapsed_seconds", "limit_seconds"), 10**9),
    **dict.fromkeys(("cpu_seconds", "memory_bytes", "max_rss_bytes"), 10**17),
}
_STORED_AS = {field.name: field.column for field in FIELDS.values() if field.column}
_USELESS_WHEN_CUT = [field.name for field in FIELDS.values() if field.is_useless_when_cut]
_TIMES = [field.name for field in FIELDS.values() if field.holds is Holds.TIME and field.column]
_RESOURCES = dict.fromkeys(("cpus", "nodes", "gpus", "memory", "billing"), _FLOAT) | {"gpu_type": pl.String}


def job_records(cells: pl.DataFrame, source: str, scheduler_name: str, reading: Reading) -> pl.DataFrame:
    """`cells` has line_no, seen, and text columns named as in grammars.listings.fields."""
    if reading.is_sniffing:
        return conform(_without_blanks(cells.select(pl.col("^(line_no|cluster)$"))), JOB_SCHEMA)
    scheduler = schedulers.BY_NAME[scheduler_name]
    cells = _without_blanks(cells)
    if "nodes_or_reason" in cells.columns:
        cells = _part_nodes_from_reason(cells)
    ids = identify(cells, reading, has_steps=source == "sacct" and scheduler.has_slurm_sacct)
    typed = _typed(cells, reading)
    known = cells.select(pl.exclude(typed.columns)).hstack(ids).hstack(typed)
    absent = {name: dtype for name, dtype in _INPUTS.items() if name not in known.columns}
    known = known.with_columns(pl.lit(None, dtype).alias(name) for name, dtype in absent.items())

    if scheduler.is_default:
        scheduler = next((other for other in schedulers.SCHEDULERS if _shows(other, cells, source)), scheduler)
    if scheduler.lists_in_utc:
        utc = pl.col(_TIMES).dt.replace_time_zone("UTC")
        known = known.with_columns(utc.dt.convert_time_zone(reading.options.timezone).dt.replace_time_zone(None))
    # Until 25.11, Slurm's sacct takes 128 off a code. One code of 128 or more shows that this file's sacct does not.
    reading.whole_exit_codes |= source == "sacct" and bool((known["exit_code"] >= 128).any())
    may_be_cut = source == "sacct" and scheduler.has_slurm_sacct and "is_whole" not in cells.columns
    state, on_job = pl.col("state"), pl.col("step").is_null()
    is_waiting = state.is_in(values.WAITING_STATES).fill_null(False)
    # jobcomp books a requeued run as PENDING, with its real times. Elsewhere a live job's times are forecasts.
    is_logged = pl.lit(source == "jobcomp")
    is_live = (is_waiting | state.is_in(values.ACTIVE_STATES).fill_null(False)) & ~is_logged
    # Without one of Slurm's states, only an end time shows that the job is over.
    has_slurm_state = state.is_not_null() & scheduler.has_slurm_commands
    is_open = is_live | (state == "COMPLETING") | (pl.col("end").is_null() & ~has_slurm_state)
    # A field goes to its column as it is, unless that is worked out below.
    present = set(known.columns)
    known = known.with_columns(
        **{column: name for name, column in _STORED_AS.items() if name in present and column not in present}
    )
    records = known.with_columns(
        *_resources(),
        source=pl.lit(source),
        scheduler=pl.lit(scheduler.name),
        raw=pl.coalesce("raw", pl.when(is_logged).then(pl.col("job_id").cast(pl.Int64, strict=False))),
        uid=pl.coalesce("uid", "user_uid"),
        cancelled_by=pl.coalesce("cancelled_by", "killer"),
        exit_status_is_whole=pl.lit(reading.whole_exit_codes or not may_be_cut),
        start_time=pl.when(~is_waiting | is_logged).then("start"),
        end_time=pl.when(~is_live).then("end"),
        limit_seconds=pl.when(on_job).then("limit"),
        submit_line=pl.when(on_job).then("submit_line"),
        dependency=pl.coalesce("dependency", pl.when(on_job).then(_submitted_dependency())),
        stdout_path=pl.coalesce("stdout_path", pl.when(on_job).then(_output_of_task())),
        expected_start=pl.when(is_waiting & is_live & (source != "sacct")).then("start"),
        seen_time=pl.when(is_open).then("seen"),
    )
    return expand_paths(conform(_without_absurd_numbers(records, reading), JOB_SCHEMA))


def _submitted_dependency() -> pl.Expr:
    """sacct has no column for it."""
    options = pl.col("submit_line").str.replace(values.WRAPPED_COMMAND.compiled.pattern, "")
    return options.str.extract(values.SUBMITTED_DEPENDENCY.compiled.pattern)


def _output_of_task() -> pl.Expr:
    """sacct has no StdOut before 24.05, but the submit line shows where a workflow's task writes."""
    line = pl.col("submit_line")
    of_nextflow = pl.when(line.str.ends_with(values.NEXTFLOW_SCRIPT)).then(pl.col("work_dir") + "/.command.log")
    return pl.coalesce(line.str.extract(values.SNAKEMAKE_OUTPUT.compiled.pattern), of_nextflow)


def _without_absurd_numbers(records: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    for name in (name for name in _LARGEST if name in records.columns and records[name].dtype.is_numeric()):
        if (is_absurd := records[name] > _LARGEST[name]).any():
            what = f"{name.replace('_', ' ')} values that are too large to be true"
            reading.report(what, int(is_absurd.sum()), records["line_no"].filter(is_absurd)[0])
            records = records.with_columns(records[name].set(is_absurd, None))
    return records


def node_records(cells: pl.DataFrame, source: str, reading: Reading) -> pl.DataFrame:
    """Only nodes that are out or have a reason."""
    cells = _without_blanks(cells)
    text = dict.fromkeys(("nodes", "node_state", "reason", "user", "start", "end"), pl.String)
    cells = cells.with_columns(pl.lit(None, pl.String).alias(name) for name in text if name not in cells.columns)
    state = pl.col("node_state").str.to_uppercase()
    is_out = state.str.replace_all(values.POWERED_DOWN.compiled.pattern, "").str.contains(
        values.NODE_OUT.compiled.pattern
    )
    cells = cells.filter(pl.col("nodes").is_not_null(), is_out | pl.col("reason").is_not_null())
    times = read_times(cells, ["start", "end"], reading)
    records = cells.with_columns(
        source=pl.lit(source),
        hosts="nodes",
        state=state,
        set_by=read.each_distinct(cells["user"], read.user, name=pl.String, uid=pl.Int64)["name"],
        start_time=times["start"],
        end_time=times["end"],
        seen_time="seen",
    )
    # sinfo lists a node once for each of its partitions.
    return conform(records, NODE_SCHEMA).filter(pl.struct(pl.exclude("line_no")).is_first_distinct())


# What `job_records` computes with, so it must be there even where the listing lacks it.
_INPUTS: dict[str, Any] = {
    **dict.fromkeys(("state", "cancelled_by", "killer", "nodes", "memory_per", "gres_type", "submit_line"), pl.String),
    **dict.fromkeys(("dependency", "stdout", "work_dir"), pl.String),
    **dict.fromkeys(_TIMES, TIME),
    **dict.fromkeys(("uid", "user_uid", "exit_code", "limit", "gres"), _FLOAT),
    **dict.fromkeys(("node_count", "cpus", "requested_cpus", "memory", "node_memory"), _FLOAT),
    **{f"{group}_{name}": kind for group in ("resources", "requested_resources") for name, kind in _RESOURCES.items()},
}


def _shows(scheduler: Scheduler, cells: pl.DataFrame, source: str) -> bool:
    # A cut state shows nothing in squeue's output: Slurm's sacct marks a cut with a plus, but its squeue does not.
    return any(
        cells[field].is_in(own).any()
        for field, own in scheduler.own_values.items()
        if field in cells.columns and (source, field) != ("squeue", "state")
    )


def _without_blanks(cells: pl.DataFrame) -> pl.DataFrame:
    def kept(field: str) -> pl.Expr:
        cell = pl.col(field)
        is_blank = cell == "" if field == "name" else cell.is_in(values.BLANKS)
        return pl.when(~(is_blank | cell.str.ends_with("+") if field in _USELESS_WHEN_CUT else is_blank)).then(cell)

    return cells.with_columns(kept(field) for field, dtype in cells.schema.items() if dtype == pl.String)


def _part_nodes_from_reason(cells: pl.DataFrame) -> pl.DataFrame:
    both = pl.col("nodes_or_reason")
    is_reason = both.str.starts_with("(")
    reason = both.str.strip_prefix("(").str.strip_suffix(")")
    parted = {
        "reason": pl.when(is_reason & ~reason.is_in(values.BLANKS)).then(reason),
        "nodes": pl.when(~is_reason).then(both),
    }
    return cells.with_columns(
        (pl.coalesce(field, value) if field in cells.columns else value).alias(field) for field, value in parted.items()
    )


def _typed(cells: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """Each field that is not plain text under its own name, beside what else its cells say."""
    fields = [FIELDS[name] for name in cells.columns if name in FIELDS]
    time_fields = [name for name in _TIMES if name in cells.columns]
    parts = [read_times(cells, time_fields, reading)] if time_fields else []
    parts += [
        part for part in in_background(lambda field: _read_field(field, cells[field.name]), fields) if part is not None
    ]
    typed = pl.DataFrame([column for part in parts for column in part])
    for field in (field for field in typed.columns if field in cells.columns):
        if typed[field].null_count() > cells[field].null_count():
            text = pl.col(field)
            unread = cells.select("line_no", field).filter(
                typed[field].is_null(), ~text.is_in(values.NO_LIMITS), ~text.str.contains(values.CUT.whole)
            )
            if len(unread):
                reading.report(
                    f"{field.replace('_', ' ')} values that were not understood", len(unread), *unread.row(0)
                )
    return typed if parts else cells.select("line_no")


def _read_field(field: Field, texts: pl.Series) -> pl.DataFrame | None:
    name = field.name
    match field.holds:
        case Holds.JOB_STATE:
            states = read.each_distinct(texts, read.job_state, state=pl.String, cancelled_by=pl.String)
            return states.with_columns(is_state_cut=texts.str.ends_with("+"))
        case Holds.WORD_STATE:
            return texts.str.to_uppercase().str.strip_chars_end(".").to_frame("state")
        case Holds.EXIT_STATUS:
            return read.each_distinct(texts, read.exit_status, **{name: pl.String, f"{name}_code": pl.Int64})
        case Holds.USER:
            return read.each_distinct(texts, read.user, **{f"{name}_name": pl.String, f"{name}_uid": pl.Int64})
        case Holds.COUNT:
            return read.each_distinct(texts, read.count, **{name: _FLOAT})
        case Holds.RESOURCES:
            return read.each_distinct(
                texts, read.resources, **{f"{name}_{part}": kind for part, kind in _RESOURCES.items()}
            )
        case Holds.GPU_REQUEST:
            return read.each_distinct(texts, read.gpus_requested, **{name: _FLOAT, f"{name}_type": pl.String})
        case Holds.MEMORY_REQUEST:
            return read.each_distinct(texts, read.memory_request, **{name: _FLOAT, f"{name}_per": pl.String})
        case Holds.DURATION:
            return read.seconds(texts).to_frame(name)
        case Holds.TIME_LIMIT:
            return read.seconds(texts, 60).to_frame(name).with_columns(is_unlimited=texts == "UNLIMITED")
        case Holds.SIZE:
            return read.size_bytes(texts).to_frame(name)
    return None


def _resources() -> list[pl.Expr]:
    def given(*names: str) -> pl.Expr:
        return pl.coalesce(pl.when(pl.col(name) > 0).then(name) for name in names)

    has_several = pl.col("nodes").str.contains_any(["[", ","])
    nodes = pl.coalesce(
        given("node_count", "resources_nodes", "requested_resources_nodes"), pl.when(~has_several).then(1)
    )
    cpus = given("cpus", "resources_cpus", "requested_cpus", "requested_resources_cpus")
    divisor = pl.coalesce(nodes, pl.when(pl.col("nodes").is_null()).then(1))
    per, request = pl.col("memory_per"), given("memory")
    memory = pl.coalesce(
        pl.when(per == "n")
        .then(request)
        .when(per == "c")
        .then(request * cpus / divisor)
        .when(per.is_null())
        .then(request / divisor),
        given("resources_memory", "requested_resources_memory") / divisor,
        given("node_memory"),
    )
    return [
        nodes.alias("node_count"),
        cpus.alias("cpus"),
        pl.coalesce("resources_gpus", "requested_resources_gpus", pl.col("gres") * divisor).alias("gpus"),
        pl.coalesce("resources_gpu_type", "requested_resources_gpu_type", "gres_type").alias("gpu_type"),
        pl.coalesce("resources_billing", "requested_resources_billing").alias("billing"),
        pl.when(pl.col("step").is_null()).then(memory).alias("memory_bytes"),
    ]
