"""CUDA and HIP, as PyTorch, TensorFlow, JAX and compiled programs report them."""

import pyparsing as pp

from grammars.meaning import Cause, Tier, Trait
from grammars.pieces import either
from grammars.signature import Signature

_SIZE = pp.Regex(r"[0-9.]+ [KMGT]?i?B")


SIGNATURES = [
    Signature(
        "gpu_allocation_failed",
        either("CUDA out of memory. Tried to allocate ", "HIP out of memory. Tried to allocate ") + _SIZE("detail"),
        cause=Cause.GPU_OOM,
        summary="The GPU ran out of memory when {detail} more was asked for.",
        advice="Lower the batch size or sequence length, spread the model over more GPUs, or use GPUs with more "
        "memory. --mem does not help.",
        examples=[
            "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 412.00 MiB. GPU 0 has a total capacity"
        ],
        misses=["CUDA memory summary"],
    ),
    Signature(
        "gpu_out_of_memory",
        either(
            *("Error: CUDA out of memory", "Error: HIP out of memory", "CUDA out of memory.", "HIP out of memory."),
            *("CUDA error: out of memory", "CUDA Error: out of memory", "HIP error: out of memory"),
            *("torch.OutOfMemoryError", "torch.cuda.OutOfMemoryError", "cupy.cuda.memory.OutOfMemoryError"),
            *("CUBLAS_STATUS_ALLOC_FAILED", "CUDNN_STATUS_ALLOC_FAILED", "CUDA_ERROR_OUT_OF_MEMORY"),
            *("cudaErrorMemoryAllocation", "hipErrorOutOfMemory", "cudaMalloc failed: out of memory"),
            *("OOM when allocating tensor", "RESOURCE_EXHAUSTED: Out of memory"),
            "Cuda failure " + pp.Regex(r"(?:2 )?'out of memory'"),
        ),
        tier=Tier.GENERAL,
        before=["peer_lost", "nccl_error", "allocation_failed"],
        traits=[Trait.LACKS_FIGURES],
        cause=Cause.GPU_OOM,
        summary="The GPU ran out of memory.",
        advice="Lower the batch size or sequence length, spread the model over more GPUs, or use GPUs with more "
        "memory. --mem does not help.",
        examples=[
            "RuntimeError: CUDA error: out of memory",
            "g1:7:7 [0] alloc.h:1 NCCL WARN Cuda failure 2 'out of memory'",
        ],
        misses=["note that out of memory mode is off"],
    ),
    Signature(
        "gpu_hardware_error",
        either(
            *("uncorrectable ECC error", "uncorrectable NVLink error", "CUDA_ERROR_ECC_UNCORRECTABLE"),
            *("cudaErrorECCUncorrectable", "GPU has fallen off the bus", "GPU is lost", "GPU requires reset"),
            "Unable to determine the device handle for GPU",
        )("detail"),
        cause=Cause.GPU_FAULT,
        summary="The GPU reported a hardware fault ({detail}).",
        advice="Run it again with --exclude for that node, and tell the administrators: `dmesg | grep Xid` there will "
        "confirm it.",
        group_by="detail",
        examples=["RuntimeError: CUDA error: uncorrectable ECC error encountered"],
        misses=["Volatile Uncorr. ECC"],
    ),
    Signature(
        "gpu_kernel_bug",
        either(
            *("an illegal memory access was encountered", "device-side assert triggered", "CUDA_ERROR_ILLEGAL_ADDRESS"),
            *("an illegal instruction was encountered", "unspecified launch failure", "Memory access fault by GPU"),
            "error: misaligned address",
        )("detail"),
        cause=Cause.APP_ERROR,
        summary="A GPU kernel failed: {detail}.",
        advice="This is usually a bad index or shape. Run with CUDA_LAUNCH_BLOCKING=1 to find the call; suspect the "
        "GPU only if its node logged a hardware Xid.",
        engine_advice="This is usually a bug in one of vLLM's kernels: try --enforce-eager, or another version. "
        "Suspect the GPU only if its node logged a hardware Xid.",
        group_by="detail",
        examples=["RuntimeError: CUDA error: device-side assert triggered"],
        misses=["Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions."],
    ),
    Signature(
        "gpu_build_mismatch",
        either(
            *("no kernel image is available", "driver on your system is too old", "hipErrorNoBinaryForGpu"),
            *("driver version is insufficient for CUDA runtime", "Driver/library version mismatch"),
            *("PTX was compiled with an unsupported toolchain", "Torch not compiled with CUDA enabled"),
            *("unsupported display driver / cuda driver combination", "error: invalid device function"),
            *("mismatches the version that was used to compile", "compiled with different CUDA"),
        )("detail"),
        cause=Cause.ENVIRONMENT,
        summary="The software does not fit this GPU or its driver ({detail}).",
        advice="Install a build for this GPU and for the CUDA version that nvidia-smi shows on the node.",
        group_by="detail",
        examples=["RuntimeError: CUDA error: no kernel image is available for execution on the device"],
        misses=["Driver Version: 550.54"],
    ),
    Signature(
        "gpu_not_visible",
        either(
            *("Found no NVIDIA driver", "No CUDA GPUs are available", "No HIP GPUs are available"),
            *("no CUDA-capable device is detected", "couldn't communicate with the NVIDIA driver"),
            *("only supported with GPUs, no GPUs found", "but torch.cuda.is_available() is False"),
            "CUDA driver initialization failed",
        ),
        cause=Cause.ENVIRONMENT,
        summary="The program found no GPU.",
        advice="Ask for one with --gres=gpu:1 in a GPU partition, and start a container with --nv or --rocm.",
        examples=["RuntimeError: No CUDA GPUs are available"],
        misses=["4 CUDA GPUs are available"],
    ),
    Signature(
        "gpu_wrong_index",
        pp.Literal("error: invalid device ordinal"),
        cause=Cause.APP_ERROR,
        summary="The program asked for a GPU that the job does not have.",
        advice="A job's GPUs are numbered from 0. Start no more ranks on a node than it has GPUs.",
        examples=["RuntimeError: CUDA error: invalid device ordinal"],
        misses=["device ordinal 0"],
    ),
]
