"""Conda and its environments."""

from grammars.meaning import Cause, Kind
from grammars.pieces import either
from grammars.signature import Signature

SIGNATURES = [
    Signature(
        "conda_not_activated",
        either(
            *("Run 'conda init' before", "has not been properly configured to use 'conda activate'"),
            *("EnvironmentNameNotFound", "EnvironmentLocationNotFound", "Could not find conda environment"),
        ),
        means=Kind.PREPARATION,
        cause=Cause.ENVIRONMENT,
        summary="The conda environment was not activated: {message}",
        advice='Put `source "$(conda info --base)/etc/profile.d/conda.sh"` before `conda activate`, and check the name'
        " in `conda env list`.",
        examples=["CondaError: Run 'conda init' before 'conda activate'"],
        misses=["conda activate base"],
    ),
]
