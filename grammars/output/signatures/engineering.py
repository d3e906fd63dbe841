"""Abaqus, Ansys Fluent and COMSOL."""

import pyparsing as pp

from grammars.meaning import Cause, Kind, Tier
from grammars.output.signature_parts import PATH
from grammars.pieces import either
from grammars.signature import Signature

SIGNATURES = [
    Signature(
        "abaqus_locked",
        "Abaqus Error: Detected lock file " + PATH("detail"),
        cause=Cause.APP_ERROR,
        summary="The Abaqus job is locked by another run, or by one that was killed.",
        advice="If no other job of that name is running, delete the .lck file and submit again.",
        examples=[
            (
                "Abaqus Error: Detected lock file beam.lck. Please confirm that no other applications are attempting "
                "to write"
            )
        ],
        misses=["Abaqus JOB beam COMPLETED"],
    ),
    Signature(
        "abaqus_not_converged",
        "***ERROR: "
        + either("TOO MANY ATTEMPTS MADE FOR THIS INCREMENT", "TIME INCREMENT REQUIRED IS LESS THAN THE MINIMUM"),
        tier=Tier.QUOTING,
        cause=Cause.APP_ERROR,
        summary="Abaqus could not converge in an increment.",
        advice="Check for parts that are free to move and for contact that starts open, then lower the first "
        "increment or add stabilisation.",
        examples=[" ***ERROR: TOO MANY ATTEMPTS MADE FOR THIS INCREMENT"],
        misses=["INCREMENT 4 STARTS. ATTEMPT NUMBER 1"],
    ),
    Signature(
        "abaqus_stopped",
        either("Abaqus/Analysis exited with error", "Analysis Input File Processor exited with an error"),
        means=Kind.WRAPPER,
        cause=Cause.APP_ERROR,
        summary="Abaqus stopped on an error: {message}",
        advice="Abaqus writes its reason elsewhere: `grep -A3 ERROR` on the job's .dat file (for the input) and "
        ".msg file (for the analysis).",
        examples=["Abaqus/Analysis exited with errors"],
        misses=["End Abaqus/Standard Analysis"],
    ),
    Signature(
        "fluent_diverged",
        pp.Regex(r"Error[A-Za-z0-9 ]*: ") + "Divergence detected in AMG solver",
        cause=Cause.APP_ERROR,
        summary="Fluent's solution diverged: {message}",
        advice="Check the mesh quality and boundary conditions, then lower the under-relaxation factors or the "
        "time step.",
        examples=["Error: Divergence detected in AMG solver: pressure correction"],
        misses=["Divergence detected in AMG solver: k -> Increasing relaxation sweeps!"],
    ),
    Signature(
        "comsol_out_of_memory",
        "Out of memory " + either("during LU factorization", "during assembly"),
        tier=Tier.QUOTING,
        cause=Cause.OOM,
        summary="COMSOL ran out of memory: {message}",
        advice="Raise --mem, or use a coarser mesh or an iterative solver.",
        examples=["Out of memory during LU factorization."],
        misses=["Memory: 4100/4200"],
    ),
]
