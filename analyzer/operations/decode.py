"""Every way to read an exit status. Each reading is one raw wait status, which each source prints in its own way."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import queries
from analyzer.errors import UsageError
from grammars.exit_status import parse_exit_status
from reports.decoding import Reading

_CORE = 0x80
_DUMPS_CORE = {3, 4, 5, 6, 7, 8, 11, 24, 25, 31}
_LAST_SIGNAL = 64
_SLURM_ERRORS = 3968  # error 4021 stored as a wait status reads as signal 53
_OUT_OF_MEMORY = 253
_NO_VALUE = 0xFFFFFFFE
_SPUR_OOM = 0x1000
_SLURM_REQUESTS = {
    991: "terminate, then kill",
    992: "a memory error",
    993: "a requeue",
    994: "a preemption",
    995: "waking for a debugger",
    996: "the time limit",
    997: "an abort",
    998: "a node failure",
    999: "a failure",
}


def decode(text: str) -> list[Reading]:
    """The readings, the likeliest first."""
    fields = parse_exit_status(text)
    if fields is None:
        raise UsageError(f"cannot read {text!r}; give a value such as 137, 35072, 0x8900, 9:0 or 'WTERMSIG 53'")
    readings = [reading for reading in _readings(fields) if reading]
    if not readings:
        raise UsageError(f"{text} is no exit code, signal or wait status that a process or a scheduler gives")
    return readings


def _readings(fields: dict[str, str]) -> Iterator[Reading | None]:
    match fields:
        case {"code": code, "signal": signal}:
            yield from _pair(int(code), int(signal))
        case {"code": code}:
            yield _exit(int(code), "As slurmctld logs an exit")
        case {"signal": signal}:
            yield from _signal(int(signal), "As a signal's number")
        case {"status": status}:
            yield _wait_status(int(status, 16 if "x" in status.lower() else 10))
        case {"number": number}:
            yield from _number(int(number))
        case {"signal_name": name}:
            wanted = f"SIG{name.upper().removeprefix('SIG')}"
            yield from (_killed(n, "As a signal's name") for n, row in _signals().items() if row["name"] == wanted)


def _pair(code: int, signal: int) -> Iterator[Reading | None]:
    if (code, signal) == (-1, 0):
        meaning = "A cancellation, a forced timeout, a node failure, a preemption or a deadline; the state says which."
        yield Reading("As Spur prints it", "The controller ended the job", meaning)
    elif signal:
        if signal == 1:
            yield _failed_by_controller("As scontrol prints it")
        yield from _signal(signal, "As code:signal")
        if signal == 9:
            yield _spur_oom("As Spur's sacct prints it, even beside COMPLETED")
        if code:
            yield _exit(code, "The part before the colon")
    else:
        readings = [_exit(code, "Taken as it stands")]
        if 0 <= code < 128:
            position = 0 if _convention(code).get("lost_128") in ("nearly_always", "usually") else 1
            readings.insert(position, _exit(code + 128, "From sacct up to 25.05, which takes 128 off"))
        yield from readings
        if code == 1:
            yield _failed_by_controller("As sacct prints it beside NODE_FAIL or DEADLINE")
        if code == 0:
            meaning = "Slurm records no code for a job that still runs, timed out, or was cancelled or preempted."
            yield Reading("Beside a state other than COMPLETED or FAILED", "No exit was recorded", meaning)


def _number(number: int) -> Iterator[Reading | None]:
    if number < 0:
        if -number < 32:
            yield _killed(-number, "As Python and torchrun report a signal")
        yield _exit(number + 256, f"As exit({number})")
        if number == -2:
            yield _wait_status(_NO_VALUE)
        return
    yield _exit(number, "As an exit code")
    if 0 < number < 128 or number in _SLURM_REQUESTS or _is_spur_oom(number):
        yield from _signal(number, "As a signal's number")
    elif number:
        yield _wait_status(number)
    if 0 < number < 32:
        yield _exit(number + 128, f"As the {number} in {number}:0 from sacct up to 25.05, which takes 128 off")


def _wait_status(status: int) -> Reading | None:
    basis = "As a raw wait status"
    if mark := next((n for n, row in _signals().items() if not row["is_real"] and _mark_status(n) == status), None):
        return _mark(mark, basis)
    if status % 256 == 0:
        return _exit(status // 256, f"{basis}, {status} = {status // 256} × 256")
    if status - _CORE in _DUMPS_CORE:
        return _killed(status - _CORE, f"{basis}, where 128 marks a core dump", core=True)
    return _killed(status, basis)


def _signal(number: int, basis: str) -> Iterator[Reading | None]:
    if _is_spur_oom(number):
        yield _spur_oom(f"As Spur's agent logs it, {number} = 4096 + {number - _SPUR_OOM}")
    elif number in _SLURM_REQUESTS:
        meaning = f"Slurm's daemons use it among themselves to stop a step for {_SLURM_REQUESTS[number]}."
        yield Reading(basis, "No signal, but a request inside Slurm", meaning)
    elif number in _signals() and not _signals()[number]["is_real"]:
        yield _mark(number, basis)
    else:
        yield _killed(number, basis)


def _exit(code: int, basis: str) -> Reading | None:
    if not 0 <= code <= 255:
        return None
    headline, signal = f"Exited with code {code}", None
    meaning = _convention(code).get("meaning", "The program's own code; its manual or its output says what it means.")
    if 128 < code < 160:
        signal, row = code - 128, _signals()[code - 128]
        headline += f" = 128 + {signal}: a command in the script died of {row['name']}"
        meaning = f"{row['meaning']} A script that itself exits with {code} looks the same."
    printed = _printed(
        code * 256,
        shell=str(code),
        srun=f"Exited with exit code {code}" if code else None,
        slurmctld=f"WEXITSTATUS {code}",
        old_sacct=f"{code % 128}:0",
        sacct=f"{code}:0",
    )
    return Reading(basis, headline, meaning, code, signal, code * 256, printed)


def _killed(signal: int, basis: str, *, core: bool = False) -> Reading | None:
    if not 0 < signal <= _LAST_SIGNAL:
        return None
    row = _signals().get(signal, {})
    if not row.get("is_real"):
        meaning = "Programs rarely die of these. Slurm prints its own launch errors this way too; see the node's log."
        row = {"name": f"real-time signal {signal}", "description": f"Signal {signal}", "meaning": meaning}
    status = signal + _CORE * core
    pair = "1:0" if signal == 1 else f"0:{signal}"  # the accounting database rewrites a status of 1
    printed = _printed(
        status,
        shell=str(128 + signal),
        srun=row["description"] + " (core dumped)" * core,
        slurmctld=f"WTERMSIG {signal}",
        old_sacct=pair,
        sacct=pair,
        scontrol=f"0:{signal}",
    )
    return Reading(
        basis, f"The process itself was killed by {row['name']}", row["meaning"], None, signal, status, printed
    )


def _mark(number: int, basis: str) -> Reading:
    row, status = _signals()[number], _mark_status(number)
    pair = "0:0" if status == _NO_VALUE else f"0:{number}"
    slurmctld = "OOM failure" if status == _OUT_OF_MEMORY else f"WTERMSIG {number}"
    headline = f'No signal, but Slurm\'s own mark for "{row["description"]}"'
    printed = _printed(status, slurmctld=slurmctld, old_sacct=pair, sacct=pair)
    return Reading(basis, headline, row["meaning"], wait_status=status, printed=printed)


def _mark_status(number: int) -> int:
    return {125: _OUT_OF_MEMORY, 126: _NO_VALUE}.get(number, _SLURM_ERRORS + number)


def _failed_by_controller(basis: str) -> Reading:
    meaning = "It lost a node or missed its deadline. No process exited with 1, and no SIGHUP was sent."
    printed = _printed(1, old_sacct="1:0", sacct="1:0", scontrol="0:1")
    return Reading(basis, "slurmctld failed the job itself", meaning, wait_status=1, printed=printed)


def _is_spur_oom(number: int) -> bool:
    return _SPUR_OOM <= number < _SPUR_OOM + 32


def _spur_oom(basis: str) -> Reading:
    return Reading(basis, "An OOM kill under Spur", _signals()[125]["meaning"])


def _printed(
    status: int,
    *,
    old_sacct: str,
    sacct: str,
    scontrol: str | None = None,
    slurmctld: str | None = None,
    shell: str | None = None,
    srun: str | None = None,
) -> dict[str, str]:
    texts = {
        "shell ($?)": shell,
        "srun": srun,
        "slurmd": f"{status} or {status:#x}",
        "slurmctld": slurmctld,
        "sacct up to 25.05": old_sacct,
        "sacct from 25.11": sacct,
        "scontrol": scontrol or sacct,
    }
    return {source: text for source, text in texts.items() if text}


_knowledge = cache(queries.knowledge)


def _convention(code: int) -> dict[str, Any]:
    return next((row for row in _knowledge()["exit_codes"] if row["name"] == str(code)), {})


def _signals() -> dict[int, dict[str, Any]]:
    return {row["number"]: row for row in _knowledge()["signals"]}
