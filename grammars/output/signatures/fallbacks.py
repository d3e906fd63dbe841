"""Errors that only their form gives away, in Python, R, Java, Julia, Fortran and any program's own style."""

import pyparsing as pp

from grammars.meaning import Cause, Kind, Tier, Trait
from grammars.pieces import END, START, either
from grammars.signature import Signature

_MODULES = r"(?:[A-Za-z_][A-Za-z0-9_]*\.)"
_EXCEPTION = pp.Regex(
    rf"{_MODULES}*(?:[A-Z_][A-Za-z0-9_]*(?:Error|Exception)(?:\([A-Za-z]+\))?|Exception|StopIteration)"
    rf"|{_MODULES}+[A-Z][a-z][A-Za-z0-9]{{2,}}"
)

_MARGIN = START + pp.Opt(pp.Regex(r"  ?"))


SIGNATURES = [
    Signature(
        "python_exception",
        START + pp.Opt(pp.Regex(r"  ")) + _EXCEPTION + either(": ", ":" + END, END),
        means=Kind.COMPLAINT,
        tier=Tier.FALLBACK,
        before=["runtime_error", "program_error"],
        traits=[Trait.SPEAKS_FOR_ITSELF],
        cause=Cause.APP_ERROR,
        summary="The program stopped on an exception: {message}",
        advice="Read the traceback from its last frame upwards, to the first line of your own code.",
        engine_advice="",
        examples=["KeyError: 'lr'", "queue.Empty", "ray.exceptions.RayTaskError(ValueError): bad", "AssertionError"],
        misses=["Errors: 0", "ValueError handling is on", "config.yaml: loaded"],
    ),
    Signature(
        "runtime_error",
        either(
            _MARGIN + either("Error in " + pp.Regex(r".* : "), "Error using ", "panic: ", "ERROR: LoadError: "),
            _MARGIN + either("Unrecognized function or variable ", "Undefined function ", "Index exceeds "),
            *('Exception in thread "main" ', "Fortran runtime error: ", "forrtl: severe ", "' panicked at "),
            "forrtl: error (" + pp.Regex(r"65|7[2-5]"),
        ),
        means=Kind.EXCEPTION,
        tier=Tier.FALLBACK,
        before=["program_error"],
        cause=Cause.APP_ERROR,
        summary="The program stopped on an error: {message}",
        examples=[
            "Error in fit(x) : no model converged",
            'Exception in thread "main" java.lang.IllegalStateException: empty',
            "Fortran runtime error: Expected INTEGER for item 1",
            "panic: runtime error: index out of range [3] with length 3",
            "ERROR: LoadError: DomainError with -1.0",
        ],
        misses=["Error in the estimate is 0.3", "forrtl: error (78): process killed (SIGTERM)"],
    ),
    Signature(
        "runtime_stopped",
        _MARGIN + either("Execution halted", "ERROR STOP", "Error termination", "make: *** "),
        means=Kind.WRAPPER,
        tier=Tier.FALLBACK,
        cause=Cause.APP_ERROR,
        summary="The program stopped itself: {message}",
        advice="Its reason is in the lines just above.",
        examples=["Execution halted", "ERROR STOP 3"],
        misses=["Execution finished"],
    ),
    Signature(
        "program_error",
        either(
            pp.Regex(
                r"^ *(?:[^ ]+: |\*+ ?)?(?:[Ee]rror|ERROR|[Ff]atal(?: [Ee]rror)?|FATAL(?: ERROR)?) ?[:!] +[^0-9 .-]"
            ),
            pp.Regex(r"^ *(?:error|ERROR): [0-9]+ [a-z]"),
            pp.Regex(r"^[^ ].* at [^ ]+\.p[lm] line [0-9]+\.") + END,
        ),
        means=Kind.COMPLAINT,
        tier=Tier.FALLBACK,
        cause=Cause.APP_ERROR,
        summary="The program reported: {message}",
        examples=[
            "error: SCF did not converge",
            "train.py: error: unrecognized arguments: -x",
            "error: 3 samples are bad",
        ],
        misses=["error: 0.0031", "tests: 0 failed, 0 errors", "mean error: high"],
    ),
]
