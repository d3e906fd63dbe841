"""`Key=Value` records: `scontrol show job`, `scontrol show node` and jobcomp's log."""

from collections.abc import Sequence
from dataclasses import dataclass

from grammars.listings import columns, lines, values

MOST_LINES_IN_BLOCK = 5000


@dataclass(frozen=True)
class Record:
    """Cells of text, by field. One with `node_state` is about a node."""

    source: str
    scheduler: str
    cells: dict[str, str | None]
    output: str = ""  # what the job printed, where the record holds that too


def read_block(text_lines: Sequence[str], start: int) -> tuple[Record, int] | None:
    """The record that starts at this line, and where it stops."""
    stop = _block_stop(text_lines, start)
    pairs = _pairs("\n".join(text_lines[start:stop]))
    if "JobState" in pairs and pairs.get("JobId", "").isdigit():
        return _job(pairs), stop
    # slurm.conf has NodeName and State too.
    if pairs.keys() >= {"NodeName", "State"} and pairs.keys() & {"CPUTot", "CPUAlloc", "Reason"}:
        return _node(pairs), stop
    return None


def full_job_id(raw: object, array: object, task: object, het: object, offset: object) -> str:
    """The id as sacct prints it."""
    if array and task not in (None, ""):
        return f"{array}_{task}" if str(task).isdigit() else f"{array}_[{task}]"
    return f"{het}+{offset or 0}" if het else str(raw)


def _block_stop(text_lines: Sequence[str], start: int) -> int:
    stop = start + 1
    if lines.WHOLE_BLOCK.regex.search(text_lines[start]):
        return stop
    is_indented = False
    for at in range(stop, min(len(text_lines), start + MOST_LINES_IN_BLOCK)):
        line = text_lines[at]
        if not line.strip():
            continue
        # What a job script prints after the block, such as PATH=..., is not indented.
        if (
            not lines.BLOCK_LINE.fits(line)
            or lines.BLOCK_START.fits(line)
            or (is_indented and at > stop and line[0] != " ")
        ):
            break
        is_indented |= line[0] == " "
        stop = at + 1
    return stop


def _pairs(text: str) -> dict[str, str]:
    """Nothing is quoted, so what looks like a key inside a job's name or command is part of it."""
    pieces = lines.KEY.regex.split(text)
    keys, texts = pieces[1::2], pieces[2::2]
    pairs: dict[str, str] = {}
    at = 0
    while at < len(keys):
        key, stop = keys[at], at + 1
        if key in columns.KEYS_AFTER_TEXT and key not in pairs:
            followers = columns.KEYS_AFTER_TEXT[key]
            ends = (end for end in range(stop, len(keys)) if keys[end] in followers or "\n" in texts[end - 1])
            stop = next(ends, stop)
        value = texts[at] + "".join(f" {keys[inner]}={texts[inner]}" for inner in range(at + 1, stop))
        pairs.setdefault(key, value.strip().partition("\n")[0].strip())
        at = stop
    return pairs


def _job(pairs: dict[str, str]) -> Record:
    cells: dict[str, str | None] = {field: pairs[key] for key, field in columns.JOB_KEYS.items() if key in pairs}
    het, offset = (pairs.get(f"HetJob{key}") or pairs.get(f"PackJob{key}") for key in ("Id", "Offset"))
    cells["id"] = full_job_id(pairs["JobId"], pairs.get("ArrayJobId"), pairs.get("ArrayTaskId"), het, offset)
    if "NodeCnt" in pairs or "ProcCnt" in pairs:
        return Record("jobcomp", "slurm", cells)
    if "(" in pairs.get("UserId", "(") or "GroupId" in pairs:
        cells["reason"] = _with_spaces(pairs.get("Reason", ""))
        # For a job that it dropped from the queue, Slurm counts RunTime from 1970.
        if pairs.get("StartTime") == "Unknown" and "elapsed" in cells:
            cells["elapsed"] = "00:00:00"
        return Record("scontrol", "slurm", cells)
    # Spur prints no uid.
    tasks, each = pairs.get("NumTasks", ""), pairs.get("CPUs/Task", "")
    cpus = int(tasks[:9]) * int(each[:9]) if (tasks + each).isdecimal() and tasks and each else 0
    cells["resources"] = f"cpu={cpus},gres/gpu={pairs.get('ReqGPUs', 0)}"
    return Record("scontrol", "spur", cells)


def _with_spaces(reason: str) -> str:
    words, colon, hosts = reason.partition("UnavailableNodes:")
    return words.replace("_", " ") + colon + hosts


def _node(pairs: dict[str, str]) -> Record:
    reason = pairs.get("Reason", "")
    before, bracket, stamp = reason.rpartition("[")
    parts = values.REASON_STAMP.parse(bracket + stamp) or {}
    cells = {"nodes": pairs["NodeName"], "node_state": pairs["State"], "start": parts.get("time")}
    return Record(
        "scontrol", "slurm", cells | {"reason": before.rstrip() if parts else reason, "user": parts.get("user")}
    )
