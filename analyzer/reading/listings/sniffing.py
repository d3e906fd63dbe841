"""Tells from a file's first lines whether it holds listings."""

from analyzer.errors import InputError
from analyzer.reading.clues import has_clue
from analyzer.reading.listings.batch import Reading, TableOptions, TableSniff
from analyzer.reading.listings.layout import header_layout
from analyzer.reading.listings.reader import read_listings
from analyzer.reading.listings.scanner import Scanner
from analyzer.reading.options import LISTING_KINDS
from analyzer.reading.text import CUT_HEAD, Chunk
from grammars.listings import documents


def sniff_tables(head: str, options: TableOptions) -> TableSniff | None:
    """None when the text holds no table and no shell prompt."""
    given = options.kind if options.kind in LISTING_KINDS else None
    if is_slurm_json(head):
        kind = "squeue" if '"array_job_id"' in head else "scontrol" if '"alloc_cpus"' in head else "sacct"
        return TableSniff(kind, next((found["name"] for found in documents.JSON_CLUSTER.find_all(head)), None))
    if len(head) >= CUT_HEAD and documents.BACALHAU_HEAD.regex.match(head):
        return TableSniff("bacalhau", None)
    if not (given or options.columns or has_clue(head, lambda line: header_layout(line, None, None))):
        return None
    scanner = Scanner(Reading(options, is_sniffing=True))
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
    return TableSniff(
        given or (sources.pop() if is_plain else "transcript"),
        next(clusters, None),
        has_text and not scanner.has_prompt,
    )


def is_slurm_json(head: str) -> bool:
    return bool(documents.SLURM_JSON_HEAD.regex.match(head) and documents.SLURM_JSON_CLUE.regex.search(head))
