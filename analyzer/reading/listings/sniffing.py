"""Tells from a file's first lines whether it holds listings."""

from collections.abc import Iterator

from analyzer.errors import InputError
from analyzer.reading.listings.batch import Reading, TableOptions, TableSniff
from analyzer.reading.listings.layout import header_layout
from analyzer.reading.listings.reader import read_listings
from analyzer.reading.listings.scanner import Scanner
from analyzer.reading.options import LISTING_KINDS
from analyzer.reading.text import CUT_HEAD, Chunk
from grammars.listings import clues, documents, lines


def sniff_tables(head: str, options: TableOptions) -> TableSniff | None:
    """None when the text holds no table and no shell prompt."""
    given = options.kind if options.kind in LISTING_KINDS else None
    if is_slurm_json(head):
        kind = "squeue" if '"array_job_id"' in head else "scontrol" if '"alloc_cpus"' in head else "sacct"
        return TableSniff(kind, next((found["name"] for found in documents.JSON_CLUSTER.find_all(head)), None))
    if len(head) >= CUT_HEAD and documents.BACALHAU_HEAD.regex.match(head):
        return TableSniff("bacalhau", None)
    if not (given or options.columns or _has_clue(head)):
        return None
    scanner = Scanner(Reading(options))
    if len(head) >= CUT_HEAD:
        head = head[: head.rfind("\n") + 1] or head
    try:
        batches = list(read_listings([Chunk(0, 1, head)], scanner))
    except InputError:
        # Reading the whole file will give the same message, unless a later line removes the doubt.
        return TableSniff(given or "sacct", None)
    sources = scanner.reading.sources
    if not (given or sources or scanner.has_prompt):
        return None
    has_text = any(batch.leftovers["part_job_id"].has_nulls() for batch in batches)
    is_plain = len(sources) == 1 and not scanner.has_prompt and not has_text
    clusters = (
        name for batch in batches for records in (batch.jobs, batch.nodes) for name in records["cluster"].drop_nulls()
    )
    return TableSniff(given or (sources.pop() if is_plain else "transcript"), next(clusters, None))


def is_slurm_json(head: str) -> bool:
    return bool(documents.SLURM_JSON_HEAD.regex.match(head) and documents.SLURM_JSON_CLUE.regex.search(head))


def _has_clue(head: str) -> bool:
    """Scanning is slow, so it is done only where some line looks like part of a listing."""
    if head.startswith("#!"):
        return False
    first_line = head.lstrip().partition("\n")[0].rstrip()
    return (
        lines.FILE_HEADER.fits(first_line)
        or lines.GREP_LINE.fits(first_line)
        or any(map(head.__contains__, clues.PHRASES))
        or any(form.fits(line) for form, words in clues.LINES.items() for line in _lines_with(words, head))
        or any(
            not lines.NUMBER_IN_ROW.regex.search(line) and header_layout(line, None, None)
            for line in _lines_with(clues.HEADER_WORDS, head.lower())
        )
    )


def _lines_with(words: tuple[str, ...], text: str) -> Iterator[str]:
    for word in filter(text.__contains__, words):
        at = text.find(word)
        while at >= 0:
            end = text.find("\n", at)
            end = len(text) if end < 0 else end
            line = text[text.rfind("\n", 0, at) + 1 : end].lstrip(" >\ufeff").rstrip("\r").replace("\xa0", " ")
            yield lines.COLOUR.regex.sub("", line) if "\x1b" in line else line
            at = text.find(word, end)
