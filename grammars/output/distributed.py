"""torchrun, NCCL, Gloo, Ray and MPI: what a rank says when it fails, and what its peers and launcher say next."""

import pyparsing as pp

from grammars.pieces import END, NUMBER, START, WORD, either
from grammars.rule import Rule

_SIGNAL_NAME = pp.Regex(r"SIG[A-Z0-9]+")("signal_name")
# SIGTERM is left out: it is how a launcher clears the surviving ranks away.
_FATAL_SIGNAL = pp.Regex(r"11|[46789]")("code")

RULES = [
    Rule(
        "nccl_shared_memory",
        either("Error while creating shared memory segment", "/dev/shm/nccl-", "NCCL WARN Call to posix_fallocate"),
        ["g1:7:7 [0] shmutils.cc:1 NCCL WARN Error: failed to extend /dev/shm/nccl-a1 to 9637892 bytes"],
        ["leaked shared_memory objects"],
    ),
    Rule(
        "nccl_no_route",
        either("no socket interface found", "exceeded error retry count", "Unable to find interface for"),
        ["g1:7:7 [0] bootstrap.cc:45 NCCL WARN Bootstrap : no socket interface found"],
        ["Bootstrap : Using ib0"],
    ),
    Rule(
        "nccl_duplicate_gpu",
        pp.Literal("Duplicate GPU detected"),
        ["Duplicate GPU detected : rank 0 and rank 1 both on CUDA device 1b000"],
        ["GPU detected"],
    ),
    Rule(
        "rendezvous_port_taken",
        pp.Literal("The server socket has failed to listen on any local network address"),
        ["DistNetworkError: The server socket has failed to listen on any local network address. port: 29500"],
        ["The server socket has started to listen"],
    ),
    Rule(
        "collective_timeout",
        either("Watchdog caught collective operation timeout", "Timed out waiting " + pp.Regex(r"[0-9]+ms for ")),
        ["[Rank 1] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=8841, OpType=ALLREDUCE)"],
        ["Watchdog started"],
    ),
    Rule(
        "rendezvous_failed",
        either(
            *("DistStoreError", "RendezvousConnectionError", "RendezvousTimeoutError", "RendezvousClosedError"),
            *(
                "The client socket has timed out",
                "Timed out initializing process group",
                "RuntimeError: Socket Timeout",
            ),
        ),
        ["torch.distributed.DistStoreError: Timed out after 601 seconds waiting for clients. 1/2 clients joined."],
        ["Rendezvous complete for workers."],
    ),
    Rule(
        "fabric_error",
        either(
            "NET/IB" + pp.Regex(r" ?: Got completion from peer ") + WORD("detail"), "Transport retry count exceeded"
        ),
        ["g1:7:7 [0] net_ib.cc:1 NCCL WARN NET/IB: Got completion from peer 10.0.0.2<4411> with status=12"],
        ["NET/IB : No device found."],
    ),
    Rule(
        "peer_lost",
        either(
            *("remote process exited or there was a network error", "ncclRemoteError", "Connection closed by peer"),
            *("Connection closed by remote peer", "DistNetworkError", "lost communication with a remote daemon"),
            *("unable to reliably start one or more daemons", "ActorDiedError", "RayActorError", "NodeDiedError"),
            *("Failed to connect to GCS", "Could not find any running Ray instance"),
            either("gloo", "Gloo", "TCPStore", "c10d", "NCCL WARN", "RuntimeError")
            + pp.Regex(r".*(?:Connection reset by peer|Broken pipe|connectFullMesh failed)"),
        ),
        ["RuntimeError: [gloo/transport/tcp/pair.cc:534] Connection closed by peer [10.0.0.2]:4411"],
        ["BrokenPipeError: [Errno 32] Broken pipe"],
    ),
    Rule(
        "nccl_error",
        either(
            *("NCCL error", "ncclSystemError", "ncclInternalError", "ncclUnhandledCudaError", "ncclInvalidUsage"),
            *("DistBackendError", "watchdog thread terminated with exception", "NCCL communicator was aborted"),
            *("Some NCCL operations have failed or timed out", "we are taking the entire process down"),
        ),
        ["RuntimeError: NCCL error: unhandled system error (run with NCCL_DEBUG=INFO for details)"],
        ["vLLM is using nccl==2.21.5"],
    ),
    Rule(
        "ray_out_of_memory",
        either("killed due to the node running low on memory", "ray.exceptions.OutOfMemoryError"),
        ["ray.exceptions.OutOfMemoryError: Task was killed due to the node running low on memory."],
        ["The node is running low on disk"],
    ),
    Rule(
        "loader_shared_memory",
        either("is killed by signal: Bus error", "Unexpected bus error encountered in worker", "file </torch_"),
        ["RuntimeError: DataLoader worker (pid 31) is killed by signal: Bus error. It is possible that"],
        ["DataLoader worker (pid 31) is killed by signal: Killed."],
    ),
    Rule(
        "loader_killed",
        "DataLoader worker (pid " + NUMBER("pid") + ") is killed by signal: " + pp.Regex(r"[A-Za-z ]+")("signal_name"),
        ["RuntimeError: DataLoader worker (pid 31) is killed by signal: Killed. "],
        ["DataLoader worker (pid 31) started"],
    ),
    Rule(
        "worker_vanished",
        either(
            "DataLoader worker (pid(s) " + pp.Regex(r"[0-9, ]+\) exited unexpectedly"),
            "A process in the process pool was terminated abruptly",
            "TerminatedWorkerError",
        ),
        ["RuntimeError: DataLoader worker (pid(s) 31, 32) exited unexpectedly"],
        ["DataLoader worker exited"],
    ),
    Rule(
        "launcher_signalled",
        either(
            pp.Regex(r"Received (?:Signals\.)?") + either(_SIGNAL_NAME, NUMBER("code")) + " death signal",
            "SignalException: Process " + pp.Regex(r"[0-9]+ got signal: ") + NUMBER("code"),
        ),
        ["Received 15 death signal, shutting down workers", "api.SignalException: Process 31 got signal: 15"],
        ["Sending process 31 closing signal SIGTERM"],
    ),
    Rule(
        "rank_signalled",
        either(
            "failed (exitcode: -" + _FATAL_SIGNAL + ") local_rank: " + NUMBER + pp.Opt(" (pid: " + NUMBER("pid")),
            START + "  exitcode  : -" + _FATAL_SIGNAL + " (pid: " + NUMBER("pid"),
            " terminated with signal " + pp.Regex(r"SIG(?:KILL|SEGV|ABRT|BUS|ILL|FPE)")("signal_name"),
            "noticed that process rank " + pp.Regex(r".* exited on signal ") + _FATAL_SIGNAL + " ",
            pp.Regex(r"\] ") + "Signal: " + pp.Regex(r"[A-Za-z -]+\(") + _FATAL_SIGNAL + ")",
            "Caught signal " + pp.Regex(r"11|[478]")("code") + " (",
            "exits with return code = -" + _FATAL_SIGNAL + END,
        ),
        [
            "failed (exitcode: -9) local_rank: 0 (pid: 31) of binary: /usr/bin/python",
            "ProcessExitedException: process 0 terminated with signal SIGKILL",
            "mpirun noticed that process rank 3 with PID 0 on node cn1 exited on signal 11 (Segmentation fault).",
            "[cn1:31] Signal: Segmentation fault (11)",
        ],
        ["failed (exitcode: 1) local_rank: 0 (pid: 31)", "  exitcode  : -15 (pid: 31)"],
    ),
    Rule(
        "hydra_rank_signalled",
        either(
            "TERMINATED WITH THE EXIT STRING: " + pp.Regex(r"[A-Za-z -]+\(signal ") + NUMBER("code"),
            "KILLED BY SIGNAL: " + NUMBER("code"),
            START + pp.Regex(r"= +") + "EXIT CODE: " + pp.Regex(r"13[24-79]|11|9")("code") + END,
        ),
        ["YOUR APPLICATION TERMINATED WITH THE EXIT STRING: Killed (signal 9)", "=   EXIT CODE: 139"],
        ["=   EXIT CODE: 1"],
    ),
    Rule(
        "rank_failed",
        either(
            *("failed (exitcode: ", "ChildFailedError", "ProcessRaisedException", "ProcessExitedException"),
            *("closing signal SIG", "Primary job  terminated normally", "BAD TERMINATION OF ONE OF YOUR"),
            *("detected that one or more processes exited with non-zero status", "*** Process received signal ***"),
            *("has exited due to process rank", "exits with return code = "),
        ),
        ["failed (exitcode: 1) local_rank: 0 (pid: 31)", "Primary job  terminated normally, but 1 process returned"],
        ["Primary job started"],
    ),
    Rule(
        "mpi_abort",
        either("MPI_ABORT was invoked on rank ", "application called MPI_Abort(", "MPI_ERRORS_ARE_FATAL"),
        ["MPI_ABORT was invoked on rank 0 in communicator MPI_COMM_WORLD"],
        ["MPI_Init done"],
    ),
    Rule(
        "mpi_launcher_mismatch",
        either("appears to have been direct launched using", "OMPI was not built with SLURM's PMI", "PMI2_Init failed"),
        ['The application appears to have been direct launched using "srun",'],
        ["The application was launched using mpirun"],
    ),
    Rule(
        "mpi_start_failed",
        either("An error occurred in MPI_Init", "Fatal error in MPI_Init", "Fatal error in PMPI_Init"),
        ["*** An error occurred in MPI_Init_thread"],
        ["*** An error occurred in MPI_Send"],
    ),
    Rule(
        "mpi_call_failed",
        either("*** An error occurred in ", "Fatal error in ") + pp.Regex(r"P?MPI_[A-Za-z_]+")("detail"),
        ["[cn1:31] *** An error occurred in MPI_Recv"],
        ["Fatal error in launcher"],
    ),
    Rule(
        "mpi_too_few_slots",
        pp.Literal("There are not enough slots available in the system"),
        ["There are not enough slots available in the system to satisfy the 8"],
        ["There are enough slots"],
    ),
    Rule(
        "mpi_no_program",
        either(
            "execvp error on file ",
            "was unable to find the specified executable file",
            "unable to launch the specified application as it could not",
        ),
        ["HYDU_create_process (launch.c:74): execvp error on file ./a.out (No such file or directory)"],
        ["execvp done"],
    ),
]
