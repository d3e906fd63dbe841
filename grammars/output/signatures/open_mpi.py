"""Open MPI's launcher."""

import pyparsing as pp

from grammars.meaning import Cause, Kind, Trait
from grammars.pieces import NUMBER, either
from grammars.signature import Signature

SIGNATURES = [
    Signature(
        "mpi_too_few_slots",
        either(
            "There are not enough slots available in the system",
            "All nodes which are allocated for this job are already filled",
        ),
        traits=[Trait.HAS_LONG_HELP],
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
        traits=[Trait.HAS_LONG_HELP],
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
            "Start the program with `srun --mpi=pmix` instead, with the MPI module loaded in the job script.",
            "If it had been running, check whether that node failed or ran out of memory.",
        ],
        examples=["ORTE has lost communication with a remote daemon."],
        misses=["ORTE daemon started"],
    ),
    Signature(
        "open_mpi_daemon_died",
        "A daemon (pid " + pp.Regex(r"[a-z0-9]+") + ") died unexpectedly",
        traits=[Trait.HAS_LONG_HELP],
        cause=Cause.COMMUNICATION,
        summary="mpirun's helper died while it was starting on another node.",
        advice=[
            (
                "Load the MPI module in the job script, so that PATH and LD_LIBRARY_PATH hold on every node, or start"
                " the program with srun."
            ),
            "If the same script has worked before, run it again: a node may be at fault.",
        ],
        examples=["A daemon (pid 4120) died unexpectedly with status 127 while attempting"],
        misses=["A daemon (pid 4120) started"],
    ),
    Signature(
        "open_mpi_tcp_failed",
        either("was unable to complete a TCP connection", "Open MPI failed to TCP connect to a peer"),
        means=Kind.PEER,
        cause=Cause.COMMUNICATION,
        traits=[Trait.SHOWS_OUTAGE],
        summary="Open MPI could not connect the nodes over TCP, often because it chose the wrong network interface.",
        advice="Name one that all the nodes share (see `ip addr`): --mca btl_tcp_if_include ib0 --mca "
        "oob_tcp_if_include ib0.",
        examples=["A process or daemon was unable to complete a TCP connection"],
        misses=["completed a TCP connection"],
    ),
    Signature(
        "open_mpi_bad_buffer",
        either(
            "mca_btl_tcp_frag_" + pp.Regex(r"(?:send: writev|recv: readv) error"),
            pp.Regex(r"^\[[^ ]+\] ") + "Read -1, expected " + NUMBER + ", errno = 14",
        ),
        cause=Cause.COMMUNICATION,
        summary="MPI could not copy a message, usually because its buffer is smaller than the count says: {message}",
        advice="Check that each buffer is allocated, on every rank, with the size that the count and datatype of "
        "its send or receive need.",
        examples=[
            (
                "[cn1][[71,1],0][btl_tcp_frag.c:130:mca_btl_tcp_frag_send] mca_btl_tcp_frag_send: writev error "
                "(0x7f00, 65536)"
            ),
            "[cn1:31] Read -1, expected 80000, errno = 14",
        ],
        misses=["[cn1:31] Read -1, expected 80000, errno = 1"],
    ),
    Signature(
        "open_mpi_no_command",
        "No executable was specified on the " + either("mpirun", "mpiexec", "prterun") + " command line",
        cause=Cause.BAD_COMMAND,
        summary="mpirun was given no program to run.",
        advice="A variable in its command is probably empty: with -np $N and N unset, the program's name is taken "
        "for the number.",
        examples=["No executable was specified on the mpirun command line."],
        misses=["executable was specified"],
    ),
    Signature(
        "open_mpi_unreachable",
        pp.Literal("At least one pair of MPI processes are unable to reach each other"),
        traits=[Trait.HAS_LONG_HELP],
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
