from datetime import datetime

import polars as pl
import pytest

from analyzer.reading.listings import TableBatch, TableOptions, read_tables, sniff_tables
from analyzer.reading.text import Chunk

MODIFIED = datetime(2025, 3, 20, 12)


def _options(**given):
    return TableOptions(**{"timezone": "Europe/Berlin", "modified": MODIFIED, **given})


@pytest.fixture(scope="session")
def read():
    """Reads a text as one batch, in chunks of `lines_in_chunk` lines."""

    def read(text, lines_in_chunk=10**6, **given):
        lines = [f"{line}\n" for line in text.removesuffix("\n").split("\n")]
        starts = range(0, len(lines), lines_in_chunk)
        chunks = [Chunk(0, at + 1, "".join(lines[at : at + lines_in_chunk])) for at in starts]
        batches = [TableBatch(), *read_tables(chunks, _options(**given))]
        frames = [pl.concat(getattr(batch, name) for batch in batches) for name in ("jobs", "nodes", "leftovers")]
        counts = [sum(getattr(batch, name) for batch in batches) for name in ("lines", "recognised")]
        return TableBatch(*frames, *counts, [problem for batch in batches for problem in batch.problems])

    return read


@pytest.fixture(scope="session")
def kind_of():
    return lambda text, **given: getattr(sniff_tables(text, _options(**given)), "kind", None)
