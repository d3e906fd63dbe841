"""Open MPI's launcher."""

import pyparsing as pp

from grammars.meaning import Cause, Kind
from grammars.pieces import either
from grammars.signature import Signature

SIGNATURES = [
    Signature(
        "mpi_too_few_slots",
        either(
            "There are not enough slots available in the system",
            "All nodes which are allocated for this job are already filled",
        ),
        cause=Cause.APP_ERROR,
        summary="mpirun was asked for more ranks than the job has slots.",
        advice="Make --ntasks match -np, or leave -np out. Slots come from --ntasks, not from --cpus-per-task.",
        examples=["There are not enough slots available in the system to satisfy the 8"],
        misses=["There are enough slots"],
    ),
    Signature(
        "open_mpi_binding_failed",
        either(
            either(
                "A request was made to bind to that would result in binding more",
                "A request was made to bind that would require binding",
            ),
            'hwloc_set_cpubind returned "Error"',
        ),
        cause=Cause.APP_ERROR,
        summary="mpirun could not bind the ranks to the job's cores.",
        advice="Ask for a core for each rank and thread (--ntasks, --cpus-per-task, --hint=nomultithread), or pass"
        " --bind-to none.",
        examples=["A request was made to bind to that would result in binding more"],
        misses=["MCW rank 0 bound to socket 0"],
    ),
    Signature(
        "open_mpi_daemon_failed",
        either(
            either("An ORTE daemon has unexpectedly failed", "ORTE was unable to reliably start one or more daemons"),
            either(
                "ORTE has lost communication with a remote daemon", "PRTE has lost communication with a remote daemon"
            ),
        ),
        means=Kind.PEER,
        cause=Cause.COMMUNICATION,
        summary="mpirun could not start, or lost, its helper on another node.",
        advice=[
            "Start the program with srun --mpi=pmix instead, with the MPI module loaded in the job script.",
            "If it had been running, check whether that node failed or ran out of memory.",
        ],
        examples=["ORTE has lost communication with a remote daemon."],
        misses=["ORTE daemon started"],
    ),
    Signature(
        "open_mpi_unreachable",
        pp.Literal("At least one pair of MPI processes are unable to reach each other"),
        cause=Cause.COMMUNICATION,
        summary="Open MPI found no network that joins all the ranks.",
        advice="Remove --mca btl options and OMPI_MCA_ variables that you have set, or try --mca pml ucx.",
        examples=["At least one pair of MPI processes are unable to reach each other for"],
        misses=["All MPI processes can reach each other"],
    ),
    Signature(
        "open_mpi_no_finalize",
        either(
            "exiting improperly. There are " + pp.Regex(r"three|two") + " reasons", 'exiting without calling "finalize"'
        ),
        means=Kind.WRAPPER,
        cause=Cause.APP_ERROR,
        summary="A rank ended without calling MPI_Finalize.",
        advice="Make every rank call MPI_Finalize before it ends, and MPI_Abort on an error. A bare STOP, exit() "
        "or return in one rank causes this.",
        examples=["node cn1 exiting improperly. There are three reasons this could occur:"],
        misses=["exiting properly"],
    ),
    Signature(
        "open_mpi_bad_option",
        either("mpirun", "mpiexec") + ": Error: unknown option ",
        cause=Cause.APP_ERROR,
        summary="This mpirun does not know one of its options: {message}",
        advice="The option is probably another MPI's. In Open MPI, -ppn N is --map-by ppr:N:node and -genv is -x.",
        examples=['mpirun: Error: unknown option "-ppn"'],
        misses=["mpirun: option accepted"],
    ),
]
