"""The JSON of sacct, squeue and scontrol, from 21.08 on. It is read by shape, since any release's may be asked for."""

from typing import Any

from analyzer.reading.listings.blocks import Record, full_job_id
from analyzer.reading.listings.json_values import dig, number_at, objects_at, text_at
from grammars.listings.fields import FIELDS
from grammars.listings.values import JOB_STATES

# Slurm's marks for "no value" and "no limit" start here.
_NO_VALUE = 0xFFFFFFFE
_STEP_NAMES = {"4294967291": "batch", "4294967292": "extern", "4294967290": "interactive"}
_SACCT_PATHS = {field.name: field.sacct_json.split(".") for field in FIELDS.values() if field.sacct_json}
_SQUEUE_PATHS = {field.name: field.squeue_json.split(".") for field in FIELDS.values() if field.squeue_json}


def read_item(key: str, item: Any) -> list[Record]:
    """The records in one item of a top-level list; none when it is not a job or node of Slurm's."""
    if key == "jobs" and number_at(item, "job_id") is not None:
        if "job_state" in item:
            return [_queued_job(item)]
        if text_at(item, "state", "current"):
            return _accounted_job(item)
    is_node = key == "nodes" and text_at(item, "name") and text_at(item, "state") and "alloc_cpus" in item
    return [_node(item)] if is_node else []


def _accounted_job(job: dict[str, Any]) -> list[Record]:
    task = _known(job, "array", "task_id") or text_at(job, "array", "task")
    het = number_at(job, "het", "job_id"), _known(job, "het", "job_offset")
    job_id = full_job_id(number_at(job, "job_id"), number_at(job, "array", "job_id"), task, *het)
    cells = {field: text_at(job, *path) for field, path in _SACCT_PATHS.items()}
    shared = {field: cells[field] for field in ("raw_id", "cluster")}
    cells |= _run(job, _state(dig(job, "state", "current")))
    cells |= {
        "id": job_id,
        "derived_exit": _exit_status(dig(job, "derived_exit_code"), None),
        "submit": _epoch(job, "time", "submission"),
        "limit": _known(job, "time", "limit"),
        "requested_resources": _resources(job, "requested"),
        "stdout": text_at(job, "stdout_expanded") or text_at(job, "stdout"),
        "stderr": text_at(job, "stderr_expanded") or text_at(job, "stderr"),
    }
    records = [cells]
    for step in objects_at(job, "steps"):
        name = text_at(step, "step", "id") or text_at(step, "step", "id", "step_id") or "0"
        name = name.rpartition(".")[2]
        peaks = [item for item in objects_at(step, "tres", "requested", "max") if item.get("type") == "mem"]
        own = {
            "id": f"{job_id}.{_STEP_NAMES.get(name, name)}",
            "name": text_at(step, "step", "name"),
            "account": cells["account"],
            "submit": _epoch(step, "time", "start"),
            "nodes": text_at(step, "nodes", "range"),
            "max_rss": text_at(peaks[0], "count") if peaks else None,
        }
        records.append(shared | _run(step, _state(step.get("state"))) | own)
    return [Record("sacct", "slurm", cells | {"is_whole": "yes"}) for cells in records]


def _run(run: dict[str, Any], state: str | None) -> dict[str, str | None]:
    """What a job and a step have in common."""
    used = (number_at(run, "time", "total", "seconds") or 0) + (
        number_at(run, "time", "total", "microseconds") or 0
    ) / 1e6
    return {
        "state": state,
        "killer": text_at(run, "kill_request_user") if state == "CANCELLED" else None,
        "exit": _exit_status(run.get("exit_code"), state),
        "start": _epoch(run, "time", "start"),
        "end": _epoch(run, "time", "end"),
        "elapsed": text_at(run, "time", "elapsed"),
        "cpu_time": f"{used:.3f}" if used else None,
        "resources": _resources(run, "allocated"),
    }


def _queued_job(job: dict[str, Any]) -> Record:
    task = _known(job, "array_task_id") or text_at(job, "array_task_string")
    het = number_at(job, "het_job_id"), _known(job, "het_job_offset")
    state = _state(job["job_state"])
    cells = {field: text_at(job, *path) for field, path in _SQUEUE_PATHS.items()} | {
        "id": full_job_id(number_at(job, "job_id"), number_at(job, "array_job_id"), task, *het),
        "state": state,
        "reason": text_at(job, "state_description") or text_at(job, "state_reason"),
        "exit": _exit_status(job.get("exit_code"), state),
        "derived_exit": _exit_status(job.get("derived_exit_code"), None),
        "limit": _known(job, "time_limit"),
        **{field: _epoch(job, f"{field}_time") for field in ("submit", "start", "end")},
    }
    return Record("squeue", "slurm", cells)


def _node(node: dict[str, Any]) -> Record:
    words = [word for key in ("state", "state_flags") for word in _listed(node.get(key))]
    cells = {
        "nodes": text_at(node, "name"),
        "node_state": "+".join(words),
        "reason": text_at(node, "reason"),
        "user": text_at(node, "reason_set_by_user"),
        "start": _epoch(node, "reason_changed_at"),
    }
    return Record("scontrol", "slurm", cells)


def _listed(value: Any) -> list[str]:
    return [word for item in (value if isinstance(value, list) else [value]) if (word := text_at(item))]


def _state(value: Any) -> str | None:
    """A base state comes first, then flags. The text commands show the flag where it is a state of its own."""
    words = _listed(value)
    return next((word for word in words[1:] if word in JOB_STATES.values()), words[0] if words else None)


def _exit_status(value: Any, state: str | None) -> str | None:
    if not isinstance(value, dict):
        status = int(_known(value) or -1)
        return None if status < 0 else f"0:{status & 0x7F}" if status & 0x7F else f"{status >> 8 & 0xFF}:0"
    if signal := number_at(value, "signal", "id") or number_at(value, "signal", "signal_id"):
        return f"0:{signal}"
    word, code = text_at(value, "status"), number_at(value, "return_code") or 0
    if word == "SUCCESS":
        # Before 23.11, when the status was no list yet, every normal exit was called a success.
        return "0:0" if isinstance(dig(value, "status"), list) or state == "COMPLETED" else None
    return f"{code}:0" if word == "ERROR" and 0 < code < 256 else None


def _resources(run: dict[str, Any], kind: str) -> str:
    items = objects_at(run, "tres", kind)
    names = ("/".join(filter(None, (text_at(item, "type"), text_at(item, "name")))) for item in items)
    return ",".join(f"{name}={text_at(item, 'count')}" for name, item in zip(names, items, strict=True))


def _known(value: Any, *path: str) -> str | None:
    number = number_at(value, *path)
    return str(number) if number is not None and 0 <= number < _NO_VALUE else None


def _epoch(value: Any, *path: str) -> str | None:
    return time if (time := _known(value, *path)) != "0" else None
