"""Readers for everything that is a table, a listing or a document rather than a log.

The scanner finds the tables and records among a file's lines, each reader makes cells of text, and `records`
types them.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from analyzer.reading.listings.batch import Reading, TableBatch, TableOptions
from analyzer.reading.listings.reader import read_listings, read_slurm_json
from analyzer.reading.listings.scanner import Scanner
from analyzer.reading.listings.sniffing import is_slurm_json, sniff_tables
from analyzer.reading.text import Chunk

__all__ = ["TableBatch", "TableOptions", "read_tables", "sniff_tables"]


def read_tables(chunks: Iterable[Chunk], options: TableOptions) -> Iterator[TableBatch]:
    """Reads one file. Raises InputError when it cannot be read at all."""
    reading = Reading(options)
    chunks = iter(chunks)
    first = list(islice(chunks, 1))
    if first and is_slurm_json(first[0].text):
        yield from read_slurm_json(chain(first, chunks), reading)
    else:
        yield from read_listings(chain(first, chunks), Scanner(reading))
    if problems := reading.problems():
        yield TableBatch(problems=problems)
