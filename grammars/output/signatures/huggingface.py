"""The Hugging Face hub and its libraries."""

import pyparsing as pp

from grammars.meaning import Cause, Trait
from grammars.output.signature_parts import environment_error, python_error, raised
from grammars.pieces import either
from grammars.signature import Signature

SIGNATURES = [
    Signature(
        "hub_gated_model",
        either("GatedRepoError", "Cannot access gated repo", "You are trying to access a gated repo"),
        traits=[Trait.FETCHES_MODEL],
        cause=Cause.APP_ERROR,
        summary="The model is gated, and the job had no token with access to it: {message}",
        advice="Accept the model's terms on the hub, then run `hf auth login` (`huggingface-cli login` in older "
        "versions) or export HF_TOKEN in the job.",
        examples=["OSError: You are trying to access a gated repo."],
        misses=["gated activation: silu"],
    ),
    Signature(
        "hub_unreachable",
        either(
            "LocalEntryNotFoundError",
            "couldn't connect to 'https://huggingface",
            "OfflineModeIsEnabled",
            "Error: " + pp.Regex(r".*HTTPSConnectionPool\(host=.{1,2}huggingface\.co"),
        ),
        traits=[Trait.FETCHES_MODEL],
        cause=Cause.APP_ERROR,
        summary="The model is not in the cache, and the node cannot reach the hub: {message}",
        advice="Compute nodes often have no internet. Download it on a login node first (`hf download NAME`), then run "
        "with the same HF_HOME and HF_HUB_OFFLINE=1.",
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
            *(
                "Error: Incorrect path_or_model_id",
                "Error: Can't load tokenizer for '",
                "Error: Can't load the configuration of '",
                "Error: Error no file named ",
            ),
        ),
        traits=[Trait.FETCHES_MODEL],
        cause=Cause.APP_ERROR,
        summary="The model was found neither on disk nor on the hub: {message}",
        advice=[
            "Check its name. A local path must exist on the node, hold config.json, and be bound into the container; "
            "one that does not exist is taken for a name on the hub.",
            "A private model needs HF_TOKEN.",
        ],
        examples=["huggingface_hub.errors.HFValidationError: Repo id must be in the form 'repo_name'"],
        misses=["Repository found"],
    ),
    python_error(
        "transformers_remote_code",
        either("Error: " + pp.Regex(r".*trust_remote_code=True"), "contains custom code which must be executed"),
        summary="The model or dataset comes with code of its own, which was not allowed to run: {message}",
        advice="If you trust its repository, pass trust_remote_code=True.",
        engine_advice="If you trust the model's repository, add --trust-remote-code.",
        examples=[
            "ValueError: The repository for a/b contains custom code which must be executed to correctly load the "
            "model."
        ],
        misses=["trust_remote_code=True"],
    ),
    python_error(
        "tokenizer_no_padding",
        either(
            "Asking to pad but the tokenizer does not have a padding token",
            "Cannot handle batch sizes > 1 if no padding token",
        ),
        advice="Set tokenizer.pad_token = tokenizer.eos_token, and model.config.pad_token_id to match.",
        examples=["ValueError: Asking to pad but the tokenizer does not have a padding token."],
        misses=["padding token added"],
    ),
    python_error(
        "tokenizer_ragged",
        raised("Unable to create tensor, you should probably activate"),
        advice="Tokenise with padding=True and truncation=True, and remove the columns of text before batching.",
        examples=["ValueError: Unable to create tensor, you should probably activate truncation and/or padding"],
        misses=["created tensor"],
    ),
    python_error(
        "tokenizer_no_chat_template",
        either("tokenizer.chat_template is not set", "default chat template is no longer allowed"),
        advice="A base model has no chat template. Use its instruct version, or set tokenizer.chat_template.",
        examples=["ValueError: Cannot use chat template functions because tokenizer.chat_template is not set"],
        misses=["chat_template is set"],
    ),
    environment_error(
        "transformers_too_old",
        either(
            "did not match any variant of untagged enum",
            "`rope_scaling` must be a dictionary with",
            "does not exist or is not currently imported",
        ),
        summary="The installed transformers or tokenizers is too old for this model: {message}",
        advice="Upgrade them: `pip install -U transformers tokenizers`.",
        examples=["Exception: data did not match any variant of untagged enum ModelWrapper at line 9 column 3"],
        misses=["rope_scaling: none"],
    ),
    python_error(
        "transformers_model_too_large",
        raised(
            "Some modules are dispatched on the CPU or the disk",
            "You are trying to offload the whole model to the disk",
        ),
        summary="The model does not fit on the job's GPUs: {message}",
        advice="Ask for more GPUs or ones with more memory, or load the model in 4 bits.",
        examples=["ValueError: Some modules are dispatched on the CPU or the disk. Make sure you have enough GPU RAM"],
        misses=["modules dispatched on the GPU"],
    ),
    environment_error(
        "datasets_script_refused",
        raised("Dataset scripts are no longer supported"),
        summary="datasets 4 no longer runs a dataset's loading script: {message}",
        advice="Run `pip install 'datasets<4'`, or use a Parquet copy of the dataset.",
        examples=["RuntimeError: Dataset scripts are no longer supported, but found corpus.py"],
        misses=["Dataset scripts: 1"],
    ),
]
