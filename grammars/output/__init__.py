"""What programs print into a job's output, one module a family. The first rule that matches a message wins."""

from grammars.bacalhau import messages as bacalhau
from grammars.output import (
    asides,
    containers,
    distributed,
    environments,
    gpu,
    inference_tool,
    languages,
    python,
    shell,
    summaries,
    system,
    vllm_errors,
    vllm_life,
    workflows,
)
from grammars.output.frame import FRAME
from grammars.slurm import output as slurm_output
from grammars.spur import output as spur_output

__all__ = ["ASIDES", "FRAME", "RULES", "WORK"]

# From the particular to the general: `OSError: No space left on device` is a full disk, and no mere exception.
RULES = [
    *workflows.QUOTING,
    *slurm_output.RULES,
    *summaries.RULES,
    *inference_tool.RULES,
    *workflows.RULES,
    *spur_output.RULES,
    *bacalhau.RULES,
    *shell.SIGNALS,
    *python.STRUCTURE,
    vllm_errors.FRAME_OF_VLLM,
    *asides.QUOTING,
    *vllm_life.RULES,
    *vllm_errors.QUOTING,
    asides.RECOVERY,
    *vllm_errors.RULES,
    *gpu.RULES,
    *distributed.RULES,
    *system.RESOURCES,
    *containers.RULES,
    *environments.RULES,
    *vllm_errors.WRAPPERS,
    *shell.RULES,
    *python.PROGRAMS,
    *system.RULES,
    *languages.CRASHES,
    *python.RULES,
    *languages.RULES,
    shell.SPOOL_PATH,
    asides.BOILERPLATE,
    asides.PROGRESS,
]

# Matched only to be passed over.
ASIDES = [*asides.QUOTING, asides.BOILERPLATE, asides.PROGRESS, summaries.SEFF_CLUSTER, workflows.NEXTFLOW_SBATCH]
# Lines that show a program at work.
WORK = [asides.PROGRESS, vllm_life.ANSWERED]
