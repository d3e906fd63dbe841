"""Worker processes: PyTorch's DataLoader, and Python's process pools."""

import pyparsing as pp

from grammars.meaning import Cause, Confidence, Kind
from grammars.pieces import NUMBER, either
from grammars.signature import Signature

SIGNATURES = [
    Signature(
        "loader_shared_memory",
        either("is killed by signal: Bus error", "Unexpected bus error encountered in worker", "file </torch_"),
        before=["loader_killed"],
        cause=Cause.CRASH,
        summary="A DataLoader worker ran out of shared memory: /dev/shm is too small.",
        advice="Lower num_workers or the batch size, or enlarge /dev/shm in the container.",
        examples=["RuntimeError: DataLoader worker (pid 31) is killed by signal: Bus error. It is possible that"],
        misses=["DataLoader worker (pid 31) is killed by signal: Killed."],
    ),
    Signature(
        "loader_killed",
        "DataLoader worker (pid " + NUMBER("pid") + ") is killed by signal: " + pp.Regex(r"[A-Za-z ]+")("signal_name"),
        means=Kind.CHILD_SIGNAL,
        summary="A DataLoader worker died of {signal}.",
        examples=["RuntimeError: DataLoader worker (pid 31) is killed by signal: Killed. "],
        misses=["DataLoader worker (pid 31) started"],
    ),
    Signature(
        "worker_vanished",
        either(
            "DataLoader worker (pid(s) " + pp.Regex(r"[0-9, ]+\) exited unexpectedly"),
            "A process in the process pool was terminated abruptly",
            "TerminatedWorkerError",
        ),
        means=Kind.CHILD_SIGNAL,
        cause=Cause.SIGKILL,
        confidence=Confidence.POSSIBLE,
        summary="A worker process vanished with no error of its own; the usual reason is the OOM killer.",
        advice="Use fewer workers or ask for more with --mem. The node's kernel log would confirm it.",
        examples=["RuntimeError: DataLoader worker (pid(s) 31, 32) exited unexpectedly"],
        misses=["DataLoader worker exited"],
    ),
]
