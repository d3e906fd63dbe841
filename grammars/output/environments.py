"""Software that is missing or does not fit: libraries, packages, modules, conda and licences."""

import pyparsing as pp

from grammars.pieces import either
from grammars.rule import Rule

_NAME = pp.Regex(r"[A-Za-z0-9_.+/-]+")("detail")
_QUOTE = pp.Regex(r"['\x22‘“`]")

RULES = [
    Rule(
        "library_missing",
        pp.Regex(r"[^ :'\x22(]+")("detail") + ": cannot open shared object file",
        ["./a.out: error while loading shared libraries: libhdf5.so.103: cannot open shared object file: No such file"],
        ["opened shared object file"],
    ),
    Rule(
        "library_mismatch",
        either(
            *("undefined symbol: ", "symbol lookup error: ", "error while loading shared libraries: "),
            "version `" + pp.Regex(r"[A-Z]+[A-Za-z0-9_.]*' not found"),
            *("may indicate binary incompatibility", "compiled using NumPy 1.x cannot be run"),
            "UnsupportedClassVersionError",
        ),
        ["./a.out: /lib64/libc.so.6: version `GLIBC_2.34' not found (required by ./a.out)"],
        ["version `1.2' found"],
    ),
    Rule(
        "package_missing",
        either(
            "No module named " + pp.Opt(_QUOTE) + _NAME,
            "there is no package called " + _QUOTE + _NAME,
            "ArgumentError: Package " + _NAME + " not found",
            "Can't locate " + _NAME + " in @INC",
            "Cannot find module '" + _NAME,
            either("java.lang.NoClassDefFoundError: ", "java.lang.ClassNotFoundException: ") + _NAME,
        ),
        ["ModuleNotFoundError: No module named 'torch'", "Error in library(sf) : there is no package called ‘sf’"],
        ["module named torch loaded"],
    ),
    Rule(
        "import_failed",
        either(
            *("ImportError: ", "ModuleNotFoundError: ", "PackageNotFoundError: ", "DistributionNotFound: "),
            *("package or namespace load failed", "java.lang.UnsatisfiedLinkError", "Fatal Python error: init_"),
        ),
        ["ImportError: cannot import name 'Mapping' from 'collections'"],
        ["Import finished"],
    ),
    Rule(
        "module_not_loaded",
        either(
            *("Lmod has detected the following error", "The following module(s) are unknown"),
            *("Unable to locate a modulefile for", "cannot be loaded due to "),
        ),
        ["ERROR: Unable to locate a modulefile for 'gcc/99'"],
        ['Lmod is automatically replacing "intel" with "gcc".'],
    ),
    Rule(
        "conda_not_activated",
        either(
            *("Run 'conda init' before", "has not been properly configured to use 'conda activate'"),
            *("EnvironmentNameNotFound", "EnvironmentLocationNotFound", "Could not find conda environment"),
        ),
        ["CondaError: Run 'conda init' before 'conda activate'"],
        ["conda activate base"],
    ),
    Rule(
        "licence_unavailable",
        either(
            *("License checkout failed", "License Manager Error", "Licensed number of users already reached"),
            *("Cannot connect to license server", "FlexNet Licensing error", "FLEXlm error", "No such feature exists"),
            *("License server machine is down", "No Gurobi license found", "Failed to check out license"),
        ),
        ["License checkout failed."],
        ["License checked out."],
    ),
]
