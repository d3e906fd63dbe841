"""The runtimes of Go and Rust."""

import pyparsing as pp

from grammars.meaning import Cause
from grammars.pieces import either
from grammars.signature import Signature

SIGNATURES = [
    Signature(
        "go_thread_refused",
        either("runtime: failed to create new OS thread", "runtime/cgo: pthread_create failed"),
        cause=Cause.APP_ERROR,
        summary="A Go program could not start another thread.",
        advice="Put `export GOMAXPROCS=$SLURM_CPUS_PER_TASK` in the job script, and raise `ulimit -u`.",
        examples=["runtime: failed to create new OS thread (have 41 already; errno=11)"],
        misses=["runtime: created new OS thread"],
    ),
    Signature(
        "rust_stack_full",
        "thread '" + pp.Regex(r"[^']*' (?:\([0-9]+\) )?") + "has overflowed its stack",
        cause=Cause.CRASH,
        summary="A Rust program overflowed its stack.",
        advice="Put `ulimit -s unlimited` in the job script, and for other threads than main, `export "
        "RUST_MIN_STACK=67108864`.",
        examples=["thread 'main' has overflowed its stack"],
        misses=["thread 'main' has finished"],
    ),
    Signature(
        "rust_thread_pool_refused",
        pp.Literal("ThreadPoolBuildError { kind: IOError"),
        cause=Cause.APP_ERROR,
        summary="A Rust library could not start its threads: it starts one for each core of the node.",
        advice="Put `export RAYON_NUM_THREADS=$SLURM_CPUS_PER_TASK` in the job script, and raise `ulimit -u`.",
        examples=[
            (
                "The global thread pool has not been initialized.: ThreadPoolBuildError { kind: IOError(Os { code: 11"
                " }) }"
            )
        ],
        misses=["ThreadPoolBuilder::new()"],
    ),
]
