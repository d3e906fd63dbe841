"""CUDA and HIP, as PyTorch, TensorFlow, JAX and compiled programs report them, and the model hub."""

import pyparsing as pp

from grammars.pieces import either
from grammars.rule import Rule

_SIZE = pp.Regex(r"[0-9.]+ [KMGT]?i?B")

RULES = [
    Rule(
        "gpu_allocation_failed",
        either("CUDA out of memory. Tried to allocate ", "HIP out of memory. Tried to allocate ") + _SIZE("detail"),
        ["torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 412.00 MiB. GPU 0 has a total capacity"],
        ["CUDA memory summary"],
    ),
    Rule(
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
        ["RuntimeError: CUDA error: out of memory", "g1:7:7 [0] alloc.h:1 NCCL WARN Cuda failure 2 'out of memory'"],
        ["note that out of memory mode is off"],
    ),
    Rule(
        "gpu_hardware_error",
        either(
            *("uncorrectable ECC error", "uncorrectable NVLink error", "CUDA_ERROR_ECC_UNCORRECTABLE"),
            *("cudaErrorECCUncorrectable", "GPU has fallen off the bus", "GPU is lost", "GPU requires reset"),
            "Unable to determine the device handle for GPU",
        )("detail"),
        ["RuntimeError: CUDA error: uncorrectable ECC error encountered"],
        ["Volatile Uncorr. ECC"],
    ),
    Rule(
        "gpu_kernel_bug",
        either(
            *("an illegal memory access was encountered", "device-side assert triggered", "CUDA_ERROR_ILLEGAL_ADDRESS"),
            *("an illegal instruction was encountered", "unspecified launch failure", "Memory access fault by GPU"),
            "error: misaligned address",
        )("detail"),
        ["RuntimeError: CUDA error: device-side assert triggered"],
        ["Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions."],
    ),
    Rule(
        "gpu_build_mismatch",
        either(
            *("no kernel image is available", "driver on your system is too old", "hipErrorNoBinaryForGpu"),
            *("driver version is insufficient for CUDA runtime", "Driver/library version mismatch"),
            *("PTX was compiled with an unsupported toolchain", "Torch not compiled with CUDA enabled"),
            *("unsupported display driver / cuda driver combination", "error: invalid device function"),
            *("mismatches the version that was used to compile", "compiled with different CUDA"),
        )("detail"),
        ["RuntimeError: CUDA error: no kernel image is available for execution on the device"],
        ["Driver Version: 550.54"],
    ),
    Rule(
        "gpu_not_visible",
        either(
            *("Found no NVIDIA driver", "No CUDA GPUs are available", "No HIP GPUs are available"),
            *("no CUDA-capable device is detected", "couldn't communicate with the NVIDIA driver"),
            *("only supported with GPUs, no GPUs found", "but torch.cuda.is_available() is False"),
            "CUDA driver initialization failed",
        ),
        ["RuntimeError: No CUDA GPUs are available"],
        ["4 CUDA GPUs are available"],
    ),
    Rule(
        "gpu_wrong_index",
        pp.Literal("error: invalid device ordinal"),
        ["RuntimeError: CUDA error: invalid device ordinal"],
        ["device ordinal 0"],
    ),
    Rule(
        "hub_gated_model",
        either("GatedRepoError", "Cannot access gated repo", "You are trying to access a gated repo"),
        ["OSError: You are trying to access a gated repo."],
        ["gated activation: silu"],
    ),
    Rule(
        "hub_unreachable",
        either("LocalEntryNotFoundError", "couldn't connect to 'https://huggingface", "OfflineModeIsEnabled"),
        ["huggingface_hub.errors.LocalEntryNotFoundError: Cannot find the requested files in the disk cache"],
        ["Downloading from the hub"],
    ),
    Rule(
        "hub_no_such_model",
        either(
            "RepositoryNotFoundError",
            "HFValidationError",
            "is not a local folder and is not a valid model identifier",
            "does not appear to have a file named",
        ),
        ["huggingface_hub.errors.HFValidationError: Repo id must be in the form 'repo_name'"],
        ["Repository found"],
    ),
]
