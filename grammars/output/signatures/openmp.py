"""OpenMP runtimes."""

import pyparsing as pp

from grammars.meaning import Cause
from grammars.pieces import either
from grammars.signature import Signature

SIGNATURES = [
    Signature(
        "openmp_thread_refused",
        either("libgomp: Thread creation failed", "OMP: Error #34: System unable to allocate necessary resources"),
        cause=Cause.APP_ERROR,
        summary="OpenMP could not start its threads.",
        advice="Put `export OMP_NUM_THREADS=$SLURM_CPUS_PER_TASK` in the job script. If it is set, lower "
        "OMP_STACKSIZE or raise `ulimit -u`.",
        examples=["libgomp: Thread creation failed: Resource temporarily unavailable"],
        misses=["libgomp: Thread creation done"],
    ),
    Signature(
        "openmp_two_runtimes",
        pp.Literal("OMP: Error #15: Initializing "),
        cause=Cause.ENVIRONMENT,
        summary="Two OpenMP runtimes were loaded into one process.",
        advice="Install the numerical packages from one source, in a fresh environment. As a stopgap, `export "
        "KMP_DUPLICATE_LIB_OK=TRUE`.",
        examples=["OMP: Error #15: Initializing libiomp5.so, but found libomp.so already initialized."],
        misses=["OMP: Info #276: omp_set_nested routine deprecated"],
    ),
]
