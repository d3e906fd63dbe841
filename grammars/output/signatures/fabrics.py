"""The networks under MPI: InfiniBand verbs, UCX, libfabric and PSM2."""

import pyparsing as pp

from grammars.meaning import Cause, Owner, Trait
from grammars.pieces import either
from grammars.signature import Signature

SIGNATURES = [
    # This is a limit on pinned pages, so more --mem does not help.
    Signature(
        "locked_memory_limit",
        either(
            either("ibv_reg_mr", "ibv_create_cq", "ibv_create_qp", "ibv_create_srq")
            + pp.Regex(r".*(?:Cannot allocate memory|ulimit -l)"),
            "Please set max locked memory",
        ),
        owner=Owner.CLUSTER,
        traits=[Trait.HAS_LONG_HELP],
        cause=Cause.ENVIRONMENT,
        summary="The network could not lock the memory that it needs: the limit on locked memory is too low. {message}",
        advice=[
            (
                "Put `ulimit -l unlimited` in the job script, and submit with --propagate=NONE so that the login "
                "node's limit is not passed on."
            ),
            (
                "If that is refused, administrators must set LimitMEMLOCK=infinity for slurmd, and "
                "PropagateResourceLimitsExcept=MEMLOCK."
            ),
        ],
        examples=[
            (
                "[cn1:31:0] ib_md.c:309 UCX  ERROR ibv_reg_mr(address=0x7f00, length=4096, access=0xf) failed: Cannot"
                " allocate memory"
            )
        ],
        misses=["max locked memory       (kbytes, -l) unlimited"],
    ),
    Signature(
        "ucx_no_transport",
        "UCX  ERROR " + pp.Regex(r" *no (?:active messages|remote registered memory access|usable) transport"),
        cause=Cause.COMMUNICATION,
        summary="UCX found no transport that joins the ranks: {message}",
        advice="Unset UCX_TLS and UCX_NET_DEVICES, or set them from `ucx_info -d`, and keep the job to one kind of"
        " node with --constraint.",
        examples=[
            (
                "[cn1:31:0] select.c:630  UCX  ERROR   no active messages transport to cn2: self/memory - Destination"
                " is unreachable"
            )
        ],
        misses=["UCX  WARN  transport 'rc' is not available"],
    ),
    Signature(
        "libfabric_no_provider",
        "OFI "
        + pp.Regex(r"(?:addrinfo\(\)|fi_getinfo\(\)|fi_open domain|EP enable|endpoint open|get address vector map)")
        + " failed",
        cause=Cause.COMMUNICATION,
        summary="MPI could not open the network through libfabric: {message}",
        advice="Set FI_PROVIDER to one that `fi_info -l` lists on a compute node (mlx, verbs, psm3, or tcp as a "
        "test). On one node, `export I_MPI_FABRICS=shm`.",
        examples=["MPIDI_OFI_mpi_init_hook(1109): OFI addrinfo() failed (ofi_init.c:1109:No data available)"],
        misses=["libfabric provider: mlx"],
    ),
    Signature(
        "psm_no_contexts",
        either("PSM2 can't open hfi unit", "PSM2 was unable to open an endpoint", "PSM was unable to open an endpoint"),
        cause=Cause.COMMUNICATION,
        summary="The node's Omni-Path adapter had no context free for a rank.",
        advice="Run no more ranks on a node than it has cores, or ask for whole nodes with --exclusive.",
        examples=["cn1.31PSM2 can't open hfi unit: -1 (err=23)"],
        misses=["PSM2 opened hfi unit 0"],
    ),
]
