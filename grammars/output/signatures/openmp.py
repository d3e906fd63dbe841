"""The runtimes of OpenMP and OpenACC."""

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
    Signature(
        "openacc_wrong_gpu",
        "This file was compiled: -" + pp.Regex(r"ta=|acc|gpu=|mp=gpu"),
        cause=Cause.ENVIRONMENT,
        summary="The program's GPU code does not fit the GPU that the job had, or it had none: {message}",
        advice="Ask for a GPU of that kind (--gres), or compile for this one: -gpu=ccall covers them all.",
        examples=["This file was compiled: -acc=gpu -gpu=cc70"],
        misses=["This file was compiled yesterday"],
    ),
    Signature(
        "openacc_data_absent",
        "FATAL ERROR: "
        + either("data in PRESENT clause was not found", "variable in data clause is partially present"),
        cause=Cause.APP_ERROR,
        summary="An OpenACC region used data that is not wholly on the GPU: {message}",
        advice="Copy that variable, with its full bounds, in an enclosing data region; `export NV_ACC_NOTIFY=3` "
        "lists each transfer.",
        examples=["FATAL ERROR: data in PRESENT clause was not found on device 1: name=rho host:0x7f00"],
        misses=["Generating present(rho)"],
    ),
]
