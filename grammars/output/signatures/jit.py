"""Numba and Triton, which compile Python functions while the job runs."""

import pyparsing as pp

from grammars.meaning import Cause
from grammars.output.signature_parts import complaint, environment_error, python_error, raised

SIGNATURES = [
    environment_error(
        "numba_cache_unwritable",
        raised("cannot cache function '"),
        summary="Numba has no writable folder for its cache, as is usual in a container: {message}",
        advice="Put `export NUMBA_CACHE_DIR=/tmp/numba-$USER` in the job script, and pass it into the container.",
        examples=["RuntimeError: cannot cache function 'norm': no locator available for file '/opt/env/a.py'"],
        misses=["cached function 'norm'"],
    ),
    python_error(
        "numba_cannot_compile",
        pp.Literal("Error: Failed in nopython mode pipeline"),
        summary="Numba could not compile a function: {message}",
        advice="Pass it only NumPy arrays and numbers, and call only functions that Numba supports. `export "
        "NUMBA_DISABLE_JIT=1` runs it as plain Python.",
        examples=["numba.core.errors.TypingError: Failed in nopython mode pipeline (step: nopython frontend)"],
        misses=["nopython mode"],
    ),
    environment_error(
        "numba_numpy_too_new",
        raised("Numba needs NumPy "),
        summary="Numba does not support the installed NumPy: {message}",
        advice="Run `pip install -U numba`, which also installs a version of NumPy that it supports.",
        examples=["ImportError: Numba needs NumPy 2.0 or less. Got NumPy 2.2."],
        misses=["Numba uses NumPy 2.0"],
    ),
    complaint(
        "compile_cache_shared",
        "Error: [Errno " + pp.Regex(r"(?:2|39|116)\] [^']*'[^']*(?:/\.triton/|/torchinductor_)"),
        summary="A file of Triton's cache changed under the program, as happens when ranks share it: {message}",
        advice="Export TRITON_CACHE_DIR and TORCHINDUCTOR_CACHE_DIR as folders of the job's own on the node's local "
        "disk.",
        examples=["FileNotFoundError: [Errno 2] No such file or directory: '/home/a/.triton/cache/1f/kernel.json'"],
        misses=["FileNotFoundError: [Errno 2] No such file or directory: '/home/a/triton.json'"],
        cause=Cause.FILE_ERROR,
    ),
]
