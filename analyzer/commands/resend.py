"""swhy resend"""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from analyzer.errors import UsageError
from analyzer.printing import warn
from reports.text import printable

if TYPE_CHECKING:
    from analyzer.operations.resend import Resend


def resend(
    results: Annotated[list[Path], Argument(help="The results file, then those of any earlier resends.")],
    requests: Annotated[Path, Option("--in", metavar="REQUESTS", help="The requests that were sent.")],
    output: Annotated[Path | None, Option("-o", "--output", metavar="FILE", help="Else standard output.")] = None,
    all_failed: Annotated[
        bool, Option("--all-failed", help="Also those that the server refused, for when you have changed the server.")
    ] = False,
) -> None:
    """Write the requests that are missing from a batch's results, or worth retrying.

    Example: swhy resend run-001/results.jsonl --in requests.jsonl > retry.jsonl
    """
    from analyzer.operations.resend import write_unsent

    if output and output.exists() and any(path.exists() and output.samefile(path) for path in (requests, *results)):
        raise UsageError(f"{output} is one of the inputs; write to another file")
    # Nothing is written until both files are known to belong together.
    with TemporaryFile() as draft:
        done = write_unsent(results, requests, draft, all_failed=all_failed)
        draft.seek(0)
        if output:
            with output.open("wb") as target:
                shutil.copyfileobj(draft, target)
        else:
            shutil.copyfileobj(draft, sys.stdout.buffer)
            sys.stdout.flush()
    for warning in done.warnings:
        warn(warning)
    print(*map(printable, _describe(done)), sep="\n", file=sys.stderr)


def _describe(done: "Resend") -> list[str]:
    lines = [f"Succeeded: {done.succeeded:,}"]
    for heading, is_sent in (("To send again", True), ("Left out, since they would only fail again", False)):
        groups = [group for group in done.groups if group.is_sent == is_sent]
        if groups or is_sent:
            lines.append(f"{heading}: {sum(group.count for group in groups):,}")
        for group in groups:
            examples = ", ".join(group.examples) + (", …" if group.count > len(group.examples) else "")
            lines.append(f"  {group.count:,} {group.meaning} ({examples}). {group.advice or ''}".rstrip())
    if pace := done.pace:
        lines.append(
            f"Suggested limit: time={pace['time_limit']} "
            f"({pace['load_seconds']} s to load and {pace['request_seconds']:.3g} s a request, plus 25%)"
        )
    return lines
