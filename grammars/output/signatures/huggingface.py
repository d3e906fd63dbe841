"""The Hugging Face hub and its libraries."""

from grammars.meaning import Cause, Trait
from grammars.pieces import either
from grammars.signature import Signature

SIGNATURES = [
    Signature(
        "hub_gated_model",
        either("GatedRepoError", "Cannot access gated repo", "You are trying to access a gated repo"),
        traits=[Trait.FETCHES_MODEL],
        cause=Cause.APP_ERROR,
        summary="The model is gated, and the job had no token with access to it.",
        advice="Accept the model's terms on the hub and set HF_TOKEN in the job, or give the path of a local copy.",
        examples=["OSError: You are trying to access a gated repo."],
        misses=["gated activation: silu"],
    ),
    Signature(
        "hub_unreachable",
        either("LocalEntryNotFoundError", "couldn't connect to 'https://huggingface", "OfflineModeIsEnabled"),
        traits=[Trait.FETCHES_MODEL],
        cause=Cause.APP_ERROR,
        summary="The model is not in the cache, and the node cannot reach the hub.",
        advice="Download it on a login node first, then give its path or set HF_HOME and HF_HUB_OFFLINE=1.",
        examples=["huggingface_hub.errors.LocalEntryNotFoundError: Cannot find the requested files in the disk cache"],
        misses=["Downloading from the hub"],
    ),
    Signature(
        "hub_no_such_model",
        either(
            "RepositoryNotFoundError",
            "HFValidationError",
            "is not a local folder and is not a valid model identifier",
            "does not appear to have a file named",
        ),
        traits=[Trait.FETCHES_MODEL],
        cause=Cause.APP_ERROR,
        summary="The model was found neither on disk nor on the hub.",
        advice="Check its name. A local path must exist on the node, and be bound into the container.",
        examples=["huggingface_hub.errors.HFValidationError: Repo id must be in the form 'repo_name'"],
        misses=["Repository found"],
    ),
]
