"""Open MPI, MPICH and Intel MPI."""

import pyparsing as pp

from grammars.meaning import Cause, Kind, Trait
from grammars.pieces import END, NUMBER, START, either
from grammars.signature import Signature

SIGNATURES = [
    Signature(
        "hydra_rank_signalled",
        either(
            "TERMINATED WITH THE EXIT STRING: " + pp.Regex(r"[A-Za-z -]+\(signal ") + NUMBER("code"),
            "KILLED BY SIGNAL: " + NUMBER("code"),
            START + pp.Regex(r"= +") + "EXIT CODE: " + pp.Regex(r"13[24-79]|11|9")("code") + END,
        ),
        means=Kind.CHILD_SIGNAL,
        traits=[Trait.LISTS_KILLED_RANKS],
        summary="A rank died of {signal}.",
        examples=["YOUR APPLICATION TERMINATED WITH THE EXIT STRING: Killed (signal 9)", "=   EXIT CODE: 139"],
        misses=["=   EXIT CODE: 1"],
    ),
    Signature(
        "mpi_abort",
        either("MPI_ABORT was invoked on rank ", "application called MPI_Abort(", "MPI_ERRORS_ARE_FATAL"),
        means=Kind.WRAPPER,
        traits=[Trait.KILLS_OTHER_RANKS],
        cause=Cause.APP_ERROR,
        summary="The program called MPI_Abort.",
        advice="Its reason is in the lines just above, or in its own log.",
        examples=["MPI_ABORT was invoked on rank 0 in communicator MPI_COMM_WORLD"],
        misses=["MPI_Init done"],
    ),
    Signature(
        "mpi_launcher_mismatch",
        either("appears to have been direct launched using", "OMPI was not built with SLURM's PMI", "PMI2_Init failed"),
        cause=Cause.ENVIRONMENT,
        summary="This MPI library was not built for the way that srun started it.",
        advice="Try srun --mpi=pmix (`srun --mpi=list` shows the choices), or start it with mpirun.",
        examples=['The application appears to have been direct launched using "srun",'],
        misses=["The application was launched using mpirun"],
    ),
    Signature(
        "mpi_start_failed",
        either("An error occurred in MPI_Init", "Fatal error in MPI_Init", "Fatal error in PMPI_Init"),
        means=Kind.PEER,
        before=["mpi_call_failed"],
        cause=Cause.COMMUNICATION,
        summary="MPI could not start.",
        advice="Load the MPI module that the program was built with, and check the --mpi option of srun.",
        examples=["*** An error occurred in MPI_Init_thread"],
        misses=["*** An error occurred in MPI_Send"],
    ),
    Signature(
        "mpi_call_failed",
        either("*** An error occurred in ", "Fatal error in ") + pp.Regex(r"P?MPI_[A-Za-z_]+")("detail"),
        means=Kind.WRAPPER,
        cause=Cause.APP_ERROR,
        summary="A call to {detail} failed.",
        advice="The error's class is in the lines that follow.",
        group_by="detail",
        examples=["[cn1:31] *** An error occurred in MPI_Recv"],
        misses=["Fatal error in launcher"],
    ),
    Signature(
        "mpi_too_few_slots",
        pp.Literal("There are not enough slots available in the system"),
        cause=Cause.APP_ERROR,
        summary="mpirun was asked for more ranks than the job has slots.",
        advice="Make --ntasks match -np, or leave -np out.",
        examples=["There are not enough slots available in the system to satisfy the 8"],
        misses=["There are enough slots"],
    ),
    Signature(
        "mpi_no_program",
        either(
            "execvp error on file ",
            "was unable to find the specified executable file",
            "unable to launch the specified application as it could not",
        ),
        cause=Cause.BAD_COMMAND,
        summary="The MPI launcher could not find or run the program.",
        advice="Give its full path on storage that all the nodes share.",
        examples=["HYDU_create_process (launch.c:74): execvp error on file ./a.out (No such file or directory)"],
        misses=["execvp done"],
    ),
]
