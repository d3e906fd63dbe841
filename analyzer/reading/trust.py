"""What a file may speak for. Anything can be printed, so whether a file is a job's output never rests on its looks.

A file that is known for a job's output is read as that and nothing else: no record, log line or cluster is taken from
it. Which job it speaks for is decided in queries/derive/binding/.
"""

import os
import pwd
import re
from enum import StrEnum
from functools import cache
from pathlib import PurePath

from analyzer.reading import precompiled
from analyzer.reading.access import Found
from analyzer.reading.options import LISTING_KINDS, LOG_KINDS
from analyzer.reading.sniffing import Sniffed, first_match
from grammars.schedulers import SCHEDULERS

SOURCE_KINDS = (*LOG_KINDS, *LISTING_KINDS)
_FIRST_USER_UID = 1000


class OwnerRole(StrEnum):
    READER = "reader"  # whoever runs swhy, or a system account. A copy is theirs too, so it shows nothing
    GIVER = "giver"  # the owner of the path that was given
    OTHER = "other"


class KnownBy(StrEnum):
    """What shows that a file is a job's output, in words that follow "since"."""

    NAME = "it is named like a job's output"
    OWNER = "a scan found it among another user's files"
    STDOUT = "a job's record names it as the output"


def owner_of(found: Found) -> tuple[str | None, OwnerRole]:
    """The owner's login name, or their number if they have no account here."""
    uid = found.owner_uid
    if uid is None:
        return None, OwnerRole.READER
    name = login_name(uid)
    if uid == os.geteuid() or uid < _FIRST_USER_UID or any(name == scheduler.name for scheduler in SCHEDULERS):
        return name, OwnerRole.READER
    given, given_uid = found.scanned_from or ("", uid)
    # `swhy ingest /home/*` gives each user's folder, and vouches for none of them.
    is_giver = uid == given_uid and PurePath(given).name != name
    return name, OwnerRole.GIVER if is_giver else OwnerRole.OTHER


@cache
def login_name(uid: int) -> str:
    try:
        return pwd.getpwuid(uid).pw_name
    except KeyError:
        return str(uid)


def has_account(user_name: str | None) -> bool:
    try:
        return bool(pwd.getpwnam(user_name or ""))
    except (KeyError, ValueError):
        return False


def known_by_owner(path: str, looks: Sniffed, owner: str | None, role: OwnerRole) -> KnownBy | None:
    # An unpacked archive keeps the numbers of another machine's accounts, its Slurm user's among them.
    is_unpacked_source = (owner or "").isdigit() and is_named_as_source(path, looks.kind)
    return KnownBy.OWNER if role == OwnerRole.OTHER and not is_unpacked_source else None


def known_by_name(path: str, looks: Sniffed, *, is_pasted: bool = False) -> KnownBy | None:
    """`is_pasted` is for a file that the caller named, to be taken at its word."""
    name = path.rpartition("/")[2]
    rule, _ = first_match("paths.OUTPUT_NAME_RULES", name)
    if rule == "default_output_name":
        return KnownBy.NAME
    is_sure = rule not in ("", "dated_output_name") or _is_like("OUTPUT_SUFFIX", name)
    if not (is_sure or rule or _is_like("OUTPUT_OR_LOG_NAME", name)):
        return None
    if looks.kind not in SOURCE_KINDS:
        return KnownBy.NAME
    is_numbered_mixture = rule == "numbered_output_name" and looks.kind == "transcript"
    if is_named_as_source(path, looks.kind) and not is_numbered_mixture:
        return None
    # Daemons' logs and saved terminals end in .log too, but only a program prints tables amid text of its own.
    return KnownBy.NAME if looks.is_amid_text or (is_sure and not is_pasted) else None


def describe_distrust(path: str, kind: str, known_by: str) -> str:
    return f"{path}: speaks only for one job, since {known_by}; if it is what it looks like, give it with --kind {kind}"


def is_named_for_job(path: str) -> bool:
    return "job" in first_match("paths.OUTPUT_NAME_RULES", path.rpartition("/")[2])[1]


def is_named_as_source(path: str, kind: str | None) -> bool:
    """Whether the name says the same as the content, as sacct.out or slurmd/cn-1001.log do."""
    *folders, name = PurePath(path.lower()).parts
    if kind in LOG_KINDS:
        return any(word in name or word in folders[-1:] for word in (kind, *precompiled.value("paths.LOG_WORDS")))
    return any(map(name.__contains__, (*LISTING_KINDS, *precompiled.value("paths.LOG_WORDS"))))


def _is_like(form: str, name: str) -> bool:
    return bool(re.search(precompiled.value(f"paths.{form}"), name))
