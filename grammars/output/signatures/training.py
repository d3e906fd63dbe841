"""Setting up training across GPUs: torch.distributed, Lightning and DeepSpeed, with Weights & Biases."""

import pyparsing as pp

from grammars.meaning import Cause, Owner
from grammars.output.signature_parts import environment_error, python_error, raised
from grammars.pieces import either
from grammars.signature import Signature

_RANK_VARIABLE = pp.Regex(r"LOCAL_RANK|RANK|WORLD_SIZE|MASTER_ADDR|MASTER_PORT")("detail")

SIGNATURES = [
    python_error(
        "torch_launcher_missing",
        either(
            "environment variable " + _RANK_VARIABLE + " expected, but not set", "KeyError: '" + _RANK_VARIABLE + "'"
        ),
        summary="The script expects a launcher to set {detail}: {message}",
        advice="Start it with `torchrun --nproc_per_node=GPUS`. With srun alone, export MASTER_ADDR and MASTER_PORT, "
        "and set RANK, LOCAL_RANK and WORLD_SIZE from SLURM_PROCID, SLURM_LOCALID and SLURM_NTASKS.",
        group_by="detail",
        examples=[
            "KeyError: 'LOCAL_RANK'",
            "ValueError: Error initializing torch.distributed using env:// rendezvous: environment variable RANK "
            "expected, but not set",
        ],
        misses=["KeyError: 'RANKING'"],
    ),
    python_error(
        "torch_group_not_started",
        raised("Default process group has not been initialized", "Default process group is not initialized"),
        advice="Call torch.distributed.init_process_group() first and start the script with torchrun. On one GPU, turn "
        "off SyncBatchNorm and DistributedSampler.",
        examples=[
            "ValueError: Default process group has not been initialized, please make sure to call init_process_group."
        ],
        misses=["process group initialized"],
    ),
    python_error(
        "ddp_unused_parameters",
        either(
            "Expected to have finished reduction in the prior iteration",
            "has parameters that were not used in producing the loss",
        ),
        summary="Some parameters took no part in the loss, which DistributedDataParallel does not allow: {message}",
        advice="Freeze or remove them, or pass find_unused_parameters=True (in Lightning, "
        "strategy='ddp_find_unused_parameters_true'). TORCH_DISTRIBUTED_DEBUG=DETAIL names them.",
        examples=[
            "RuntimeError: Expected to have finished reduction in the prior iteration before starting a new one."
        ],
        misses=["finished reduction"],
    ),
    python_error(
        "ddp_marked_twice",
        pp.Literal("Expected to mark a variable ready only once"),
        advice="Use gradient checkpointing with use_reentrant=False, or pass static_graph=True and "
        "find_unused_parameters=False to DistributedDataParallel.",
        examples=[
            "RuntimeError: Expected to mark a variable ready only once. This error is caused by one of the following "
            "reasons"
        ],
        misses=["variable ready"],
    ),
    python_error(
        "ddp_wrapped_attribute",
        "DataParallel' object has no attribute '" + pp.Regex(r"[A-Za-z0-9_]+")("detail"),
        advice="The wrapper hides the model's own attributes: use model.module.{detail}.",
        group_by="detail",
        examples=["AttributeError: 'DistributedDataParallel' object has no attribute 'generate'"],
        misses=["DistributedDataParallel object made"],
    ),
    python_error(
        "lightning_tasks_mismatch",
        either("in Lightning, but the number of ", "in your SLURM bash script, but this variable is not supported"),
        summary="Lightning's settings do not match the job's tasks: {message}",
        advice="Set --ntasks-per-node to the Trainer's devices and --nodes to its num_nodes, leave --ntasks out, and "
        "start the script with srun.",
        examples=[
            "ValueError: You set `devices=4` in Lightning, but the number of tasks per node configured in SLURM "
            "`--ntasks-per-node=1` does not match."
        ],
        misses=["SLURM auto-requeueing enabled."],
    ),
    environment_error(
        "lightning_too_few_gpus",
        either(
            "No supported gpu backend found",
            "MisconfigurationException: You requested " + pp.Regex(r"(?i:gpu)"),
            "can not run on your system since the accelerator is not available",
        ),
        summary="Lightning was set to use GPUs that the job does not have: {message}",
        advice="Ask for as many GPUs with --gres=gpu:N as the Trainer's devices, which count from 0, and check that "
        "PyTorch is a CUDA build.",
        examples=["lightning_fabric.utilities.exceptions.MisconfigurationException: No supported gpu backend found!"],
        misses=["GPU available: False, used: False"],
    ),
    python_error(
        "lightning_metric_missing",
        either("could not find the monitored key in the returned metrics", "conditioned on metric "),
        summary="A callback watches a metric that was not logged: {message}",
        advice="Make monitor= the very name that self.log() is given, and check that validation runs.",
        examples=["RuntimeError: Early stopping conditioned on metric `val_loss` which is not available."],
        misses=["Metric val_loss improved."],
    ),
    python_error(
        "deepspeed_batch_mismatch",
        either("Check batch related parameters", "DeepSpeed config values that mismatch TrainingArguments"),
        summary="DeepSpeed's configuration does not fit the run: {message}",
        advice="train_batch_size must be the micro batch times the accumulation steps times the GPUs. With the Hugging "
        'Face Trainer, set such values to "auto".',
        examples=[
            "AssertionError: Check batch related parameters. train_batch_size is not equal to micro_batch_per_gpu * "
            "gradient_acc_step * world_size 64 != 4 * 2 * 4"
        ],
        misses=["train_batch_size = 64"],
    ),
    python_error(
        "wandb_not_logged_in",
        either(
            "api_key not configured",
            "No API key configured",
            "wandb.errors.AuthenticationError",
            "wandb.errors.errors.AuthenticationError",
        ),
        summary="Weights & Biases has no valid login: {message}",
        advice="Run `wandb login` on a login node or export WANDB_API_KEY in the job. To train without it, `export "
        "WANDB_MODE=offline`.",
        examples=["wandb.errors.UsageError: api_key not configured (no-tty). call wandb.login(key=[your_api_key])"],
        misses=["wandb: Currently logged in as: a"],
    ),
    python_error(
        "wandb_unreachable",
        either(
            "wandb.errors." + pp.Opt("errors.") + "CommError",
            "Error communicating with wandb process",
            "ServiceStartTimeoutError",
            raised("Run initialization has timed out"),
        ),
        summary="Weights & Biases could not start its run: {message}",
        advice=[
            "Compute nodes often have no internet: `export WANDB_MODE=offline`, and run `wandb sync` on a login node "
            "afterwards.",
            "If the server refused it, check the entity and project names.",
        ],
        examples=["wandb.errors.CommError: Run initialization has timed out after 90.0 sec."],
        misses=["wandb: Syncing run brisk-1"],
    ),
    Signature(
        "nccl_nvlink_multicast",
        either(
            "Failed to bind NVLink SHARP (NVLS)",
            "transport/nvls.cc:" + pp.Regex(r"[0-9]+ NCCL WARN Cuda failure (?:1|80[0-9]|401) "),
        ),
        cause=Cause.COMMUNICATION,
        owner=Owner.CLUSTER,
        summary="NCCL could not set up NVLink SHARP, which points to the node's Fabric Manager or NVSwitches: "
        "{message}",
        advice="`export NCCL_NVLS_ENABLE=0` gets round it. Tell the administrators, who may have to restart the Fabric "
        "Manager or the node.",
        examples=[
            "Failed to bind NVLink SHARP (NVLS) Multicast memory of size 536870912 : CUDA error 1 'invalid argument'."
        ],
        misses=["NVLS multicast support is available on dev 0"],
    ),
    python_error(
        "gym_environment_unknown",
        either("gym.error.", "gymnasium.error.")
        + either(
            "NameNotFound",
            "NamespaceNotFound",
            "UnregisteredEnv",
            "VersionNotFound",
            "DeprecatedEnv",
            "DependencyNotInstalled",
        ),
        cause=Cause.ENVIRONMENT,
        summary="Gym could not make the environment: {message}",
        advice="Install the package that provides it (such as ale-py or mujoco), import that before gym.make(), and "
        "check the version in the environment's name.",
        examples=["gymnasium.error.NameNotFound: Environment `Pong` doesn't exist."],
        misses=["gymnasium 1.0.0"],
    ),
]
