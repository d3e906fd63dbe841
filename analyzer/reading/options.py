"""What a user can say about files that the files cannot."""

import json
from dataclasses import asdict, dataclass
from functools import cached_property

from analyzer.config import check_timezone
from analyzer.errors import UsageError
from grammars.schedulers import LISTING_SOURCES, LOG_SOURCES

LOG_KINDS = (*LOG_SOURCES, "syslog")
LISTING_KINDS = (*LISTING_SOURCES, "transcript")
KINDS = (*LOG_KINDS, *LISTING_KINDS, "job_output", "results")


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """Each applies to every file of one ingest. `columns` is a list as sacct --format takes it."""

    kind: str | None = None
    node: str | None = None
    cluster: str | None = None
    timezone: str | None = None
    encoding: str | None = None
    columns: str | None = None
    takes_pastes: bool = False  # for `explain`, which stores nothing: a file that was named may be a pasted terminal

    def __post_init__(self) -> None:
        if self.kind and self.kind not in KINDS:
            raise UsageError(f"unknown kind {self.kind!r}; the kinds are {', '.join(KINDS)}")
        if self.timezone:
            check_timezone(self.timezone)
        try:
            "".encode(self.codec)
        except (LookupError, ValueError):
            raise UsageError(f"unknown encoding {self.encoding!r}; try latin-1, cp1252 or utf-16") from None

    @property
    def codec(self) -> str:
        return self.encoding or "utf-8-sig"

    @cached_property
    def signature(self) -> str | None:
        """Differs when a file that is already stored has to be read again."""
        given = {
            name: value for name, value in asdict(self).items() if value and name not in ("cluster", "takes_pastes")
        }
        return json.dumps(given) if given else None
