"""Lines of daemons' logs: framed, matched, and given their source, node, time and identity."""

import polars as pl

from analyzer.reading import precompiled
from analyzer.reading.matching import extract_fields, match_rules
from analyzer.reading.redaction import redact_lines
from analyzer.reading.stamps import with_times, without_absurd_times
from grammars import schedulers
from grammars.compiled import Compiled

LONGEST_MESSAGE = 16_000
KERNEL_CONTEXT = 2

COLOUR = precompiled.expression("frames.COLOUR").pattern
_SOURCE_OF_RULE = precompiled.value("daemons.SOURCE_OF_RULE")
_SOURCE, _RULE, _TEXT = pl.col("source"), pl.col("rule"), pl.col("text")
_IDENTITY = ("cluster_id", "source", "stamp", "time", "prefix_job", "prefix_step", "level", "message")


def frame_lines(lines: pl.DataFrame, timezone: str) -> pl.DataFrame:
    """Splits `text` into a frame's fields and `message`. Lines also carry their file's kind, node and modified_time."""
    default = _apply_frame(lines, precompiled.expression("frames.DEFAULT_FRAME")).with_columns(
        time=pl.col("stamp").str.to_datetime("%Y-%m-%dT%H:%M:%S.%3f", time_unit="us", strict=False, cache=False),
        stamp=pl.lit(None, pl.String),
        source=pl.lit(None, pl.String),
        year_is_guessed=False,
        is_foreign=False,
        may_be_output=pl.col("prefix_job").is_null(),
    )
    if default["matched"].all():
        return default
    others = _frame_others(lines.filter(~default["matched"]), timezone).select(default.columns)
    return pl.concat([default.filter("matched"), others]).sort("row")


def _apply_frame(lines: pl.DataFrame, frame: Compiled) -> pl.DataFrame:
    # Cutting the frame off is much cheaper than capturing the message.
    whole = Compiled(f"(?P<frame>{frame.pattern})", {**frame.groups, "frame": ["frame"]}, ())
    framed = lines.hstack(extract_fields(lines["text"], whole))
    message = _TEXT.str.strip_prefix(pl.col("frame").fill_null(""))
    return framed.with_columns(pl.col("prefix_job").cast(pl.Int64, strict=False), message=message).drop("frame")


def _frame_others(lines: pl.DataFrame, timezone: str) -> pl.DataFrame:
    cleaned = lines.with_columns(_TEXT.str.replace_all(f"{COLOUR}|\0+|^\ufeff", ""))
    tag, program = (
        pl.col(name).replace_strict(schedulers.SOURCE_OF_PROGRAM, default=None) for name in ("tag", "program")
    )
    framed = _apply_frame(cleaned, precompiled.expression("frames.ANY_FRAME")).with_columns(
        pl.col("level").str.to_lowercase(),
        stamp=pl.coalesce("stamp", "outer_stamp"),
        source=pl.coalesce(tag, program, pl.when(pl.col("kernel").is_not_null()).then(pl.lit("kernel"))),
        node=pl.coalesce("host", "node"),
        is_foreign=pl.col("tag").is_not_null() & tag.is_null(),
        # A program's output can have a stamp in brackets too, and slurmstepd writes there as well.
        may_be_output=pl.col("tag").is_null() & pl.col("prefix_job").is_null() & program.is_null()
        | pl.col("tag").is_null() & pl.col("program").eq_missing("slurmstepd"),
    )
    # Where the time holds all that the stamp says, the stamp need not be stored.
    is_plain = pl.col("stamp").str.contains(r"^[0-9-]{10}T[0-9:]{8}(\.[0-9]{3})?$")
    timed = with_times(framed, timezone)
    return timed.with_columns(stamp=pl.when(is_plain & pl.col("time").is_not_null()).then(None).otherwise("stamp"))


def match_lines(framed: pl.DataFrame) -> pl.DataFrame:
    """Adds what the rules make of `message`. A job or step that the message does not name comes from its prefix."""
    matched = framed.hstack(match_rules(framed["message"], precompiled.rules("daemons.RULES")))
    is_prefixed = pl.col("job").is_null() | (pl.col("job") == pl.col("prefix_job"))
    return matched.with_columns(
        job=pl.coalesce("job", "prefix_job"), step=pl.coalesce("step", pl.when(is_prefixed).then("prefix_step"))
    )


def read_log_lines(lines: pl.DataFrame, timezone: str) -> pl.DataFrame:
    """All lines of log files, with `is_kept` false for other programs' lines and kernel lines far from a match."""
    return _identify(_parse(lines, timezone))


def split_transcript(lines: pl.DataFrame, timezone: str) -> tuple[pl.DataFrame, pl.Series]:
    """The log lines among pasted text, and for each line whether it is something else."""
    parsed = _parse(lines, timezone)
    is_stepd = _RULE.is_in([rule.name for rule in precompiled.rules("slurm.stepd.RULES")]).fill_null(False)
    is_proven = pl.col("matched") & (~pl.col("may_be_output") | _RULE.is_in(list(_SOURCE_OF_RULE)).fill_null(False))
    is_beside_proven = (
        pl.col("matched") & ~is_stepd & is_proven.any().over("file_id", "part", pl.col("matched").rle_id())
    )
    is_log = parsed.select(is_proven | is_beside_proven).to_series()
    return _identify(parsed.filter(is_log)), ~is_log


def _parse(lines: pl.DataFrame, timezone: str) -> pl.DataFrame:
    if (lines["text"].str.len_bytes() > LONGEST_MESSAGE).any():
        lines = lines.with_columns(_TEXT.str.head(LONGEST_MESSAGE))
    framed = without_absurd_times(frame_lines(lines.with_row_index("row"), timezone))
    return match_lines(redact_lines(framed))


def _identify(lines: pl.DataFrame) -> pl.DataFrame:
    of_rule = _RULE.replace_strict(_SOURCE_OF_RULE, default=None)
    of_prefix = pl.when(pl.col("prefix_job").is_not_null()).then(pl.lit("slurmd"))
    of_file = pl.when(~pl.col("kind").is_in(["syslog", "transcript"])).then("kind")
    lines = lines.with_columns(source=pl.coalesce(_SOURCE, of_rule, of_prefix, of_file))
    if lines["source"].has_nulls():
        lines = lines.with_columns(_SOURCE.forward_fill().backward_fill().over("file_id"))
    if not lines["matched"].all():
        lines = _continue_messages(lines)
    is_kernel_match = _RULE.is_not_null() & (_SOURCE == "kernel")
    is_near_match = pl.any_horizontal(is_kernel_match.shift(n) for n in range(-KERNEL_CONTEXT, KERNEL_CONTEXT + 1))
    is_kept = ~pl.col("is_foreign") & _SOURCE.is_not_null() & ((_SOURCE != "kernel") | is_near_match.fill_null(False))
    lines = lines.with_columns(node=pl.when(_SOURCE.is_in(schedulers.NODE_SOURCES)).then("node"), is_kept=is_kept)
    return _number_equal_lines(lines)


def _continue_messages(lines: pl.DataFrame) -> pl.DataFrame:
    """A line with no frame goes on from the one above, and takes its time."""
    above = pl.when("matched").then(pl.int_range(pl.len())).forward_fill().over("file_id")
    own = pl.int_range(pl.len())
    first_of_file = own.filter(pl.col("file_id").is_first_distinct()).gather(pl.col("file_id").rle_id())
    continued = lines.with_columns(pl.col("stamp", "time", "is_foreign").gather((above + first_of_file).fill_null(own)))
    return continued.with_columns(
        pl.col("is_foreign") | (pl.col("message").str.strip_chars() == "") & ~pl.col("matched")
    )


def _number_equal_lines(lines: pl.DataFrame) -> pl.DataFrame:
    """Numbers the repeats within a file, and keeps only the first of the same line in several files."""
    lines = lines.with_columns(row=pl.int_range(pl.len(), dtype=pl.UInt32), occurrence=pl.lit(0, pl.Int32))
    when = pl.when(pl.col("stamp").is_null()).then("time")
    rough = pl.col("message").hash() ^ when.hash(1) ^ pl.col("prefix_job").hash(2) ^ pl.col("stamp").hash(3)
    twins = lines.filter(rough.is_duplicated()).with_columns(time=when)
    if twins.is_empty():
        return lines
    twins = twins.with_columns(occurrence=pl.int_range(pl.len(), dtype=pl.Int32).over("file_id", "node", *_IDENTITY))
    same_line = (*_IDENTITY, "occurrence")
    is_copy = ~pl.struct("node", *same_line).is_first_distinct() | (
        pl.col("node").is_null() & pl.col("node").is_not_null().any().over(same_line)
    )
    return lines.with_columns(
        lines["occurrence"].clone().scatter(twins["row"], twins["occurrence"]),
        pl.col("is_kept") & ~pl.col("row").is_in(twins.filter(is_copy)["row"].implode()),
    )
