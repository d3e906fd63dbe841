"""The schedulers that swhy knows, and the kinds of file that follow from them. Importing this builds no grammar."""

from dataclasses import asdict
from typing import Any

from grammars.bacalhau import BACALHAU
from grammars.scheduler import Source
from grammars.slurm import LISTINGS, SLURM
from grammars.spur import SPUR

SCHEDULERS = (SLURM, SPUR, BACALHAU)

DEFAULT = next(scheduler for scheduler in SCHEDULERS if scheduler.is_default)
BY_NAME = {scheduler.name: scheduler for scheduler in SCHEDULERS}
_KERNEL = Source("kernel", "other", trust=9)
_JOB_OUTPUT = Source("job_output", "other", trust=8)
_LOGS = [*(log for scheduler in SCHEDULERS for log in scheduler.logs), _KERNEL]
_LISTINGS = [*LISTINGS, *(scheduler.own_listing for scheduler in SCHEDULERS if scheduler.own_listing)]

LOG_SOURCES = tuple(log.name for log in _LOGS)
LISTING_SOURCES = tuple(listing.name for listing in _LISTINGS)
NODE_SOURCES = tuple(log.name for log in _LOGS if log.role == "node" or log is _KERNEL)
# A frame's program name or syslog tag, and the source that it stands for.
SOURCE_OF_PROGRAM = {program: log.name for log in _LOGS for program in (log.name, *log.other_programs)}


def knowledge() -> dict[str, list[dict[str, Any]]]:
    """The rows of `knowledge.schedulers` and `knowledge.sources`."""
    proven = {source: each.name for each in SCHEDULERS for source in (*each.logs, each.own_listing)}
    sources = [source for source in (*_LOGS, *_LISTINGS, _JOB_OUTPUT) if source.trust]
    return {
        "schedulers": [asdict(scheduler) for scheduler in SCHEDULERS],
        "sources": [asdict(source) | {"scheduler": proven.get(source)} for source in sources],
    }
