"""Shared libraries and packages, in any language, that are missing or do not fit."""

import pyparsing as pp

from grammars.meaning import Cause, Kind, Tier
from grammars.pieces import either
from grammars.signature import Signature

_NAME = pp.Regex(r"[A-Za-z0-9_.+/-]+")("detail")
_QUOTE = pp.Regex(r"['\x22‘“`]")


SIGNATURES = [
    Signature(
        "library_missing",
        pp.Regex(r"[^ :'\x22(]+")("detail") + ": cannot open shared object file",
        means=Kind.COMPLAINT,
        tier=Tier.GENERAL,
        before=["library_mismatch", "import_failed"],
        cause=Cause.ENVIRONMENT,
        summary="The shared library {detail} was not found.",
        advice="Load the modules that the program was built with inside the job script; `ldd` on it lists what is "
        "missing.",
        group_by="detail",
        examples=["./a.out: error while loading shared libraries: libhdf5.so.103: cannot open shared object file"],
        misses=["opened shared object file"],
    ),
    Signature(
        "library_mismatch",
        either(
            *("undefined symbol: ", "symbol lookup error: ", "error while loading shared libraries: "),
            "version `" + pp.Regex(r"[A-Z]+[A-Za-z0-9_.]*' not found"),
            *("may indicate binary incompatibility", "compiled using NumPy 1.x cannot be run"),
            "UnsupportedClassVersionError",
        ),
        means=Kind.COMPLAINT,
        tier=Tier.GENERAL,
        before=["import_failed"],
        cause=Cause.ENVIRONMENT,
        summary="The program and its libraries do not match: {message}",
        advice="Use the modules or environment that it was built with, or build it again on this cluster.",
        examples=["./a.out: /lib64/libc.so.6: version `GLIBC_2.34' not found (required by ./a.out)"],
        misses=["version `1.2' found"],
    ),
    Signature(
        "package_missing",
        either(
            "No module named " + pp.Opt(_QUOTE) + _NAME,
            "Cannot find module '" + _NAME,
        ),
        means=Kind.COMPLAINT,
        cause=Cause.ENVIRONMENT,
        summary="The package {detail} is not installed in the environment that the job used.",
        advice="Activate the right environment inside the job script, or install the package there.",
        group_by="detail",
        examples=[
            "ModuleNotFoundError: No module named 'torch'",
        ],
        misses=["module named torch loaded"],
    ),
    Signature(
        "import_failed",
        either(
            *("ImportError: ", "ModuleNotFoundError: ", "PackageNotFoundError: ", "DistributionNotFound: "),
            *("java.lang.UnsatisfiedLinkError", "Fatal Python error: init_"),
        ),
        means=Kind.COMPLAINT,
        tier=Tier.GENERAL,
        cause=Cause.ENVIRONMENT,
        summary="A package could not be loaded: {message}",
        advice="The installed versions probably do not fit together; compare them with the program's requirements.",
        examples=["ImportError: cannot import name 'Mapping' from 'collections'"],
        misses=["Import finished"],
    ),
]
