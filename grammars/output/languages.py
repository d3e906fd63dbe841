"""The last words of programs in C, C++, Fortran, Go, Java, Julia, MATLAB, Perl, R and Rust."""

import pyparsing as pp

from grammars.pieces import END, NUMBER, START, either
from grammars.rule import Rule

_MARGIN = START + pp.Opt(pp.Regex(r"  ?"))

CRASHES = [
    Rule(
        "runtime_signalled",
        either(
            "Program received signal " + pp.Regex(r"SIG(?:SEGV|ABRT|BUS|ILL|FPE)")("signal_name"),
            "forrtl: severe (174): " + pp.Literal("SIGSEGV")("signal_name"),
            "Fatal Python error: "
            + pp.Regex(r"Segmentation fault|Aborted|Bus error|Illegal instruction")("signal_name"),
            START + "#  " + pp.Regex(r"SIG[A-Z]+")("signal_name") + " (0x",
            "Command terminated by signal " + NUMBER("code"),
            pp.Regex(r"^(?:\[[0-9]+\] )?")
            + "signal "
            + pp.Regex(r"\(?")
            + pp.Regex(r"11|[4678]")("code")
            + pp.Regex(r"[ ).][^:]*: "),
        ),
        [
            "Program received signal SIGSEGV: Segmentation fault - invalid memory reference.",
            "#  SIGBUS (0x7) at pc=0x00007f, pid=31, tid=32",
            "[31] signal 11 (1): Segmentation fault",
        ],
        ["segmentation fault handler installed"],
    ),
    Rule(
        "runtime_crashed",
        either(
            *("*** caught segfault ***", "*** caught bus error ***", "*** caught illegal operation ***"),
            *("Segmentation violation detected", "*** Break *** segmentation violation", "[signal SIGSEGV: "),
            *("double free or corruption", "free(): invalid ", "corrupted size vs. prev_size", "malloc(): corrupted"),
            *("munmap_chunk(): invalid pointer", "*** stack smashing detected ***", "*** buffer overflow detected ***"),
        )("detail"),
        [" *** caught segfault ***", "double free or corruption (out)"],
        ["caught no segfault"],
    ),
    Rule(
        "assertion_failed",
        ": Assertion " + pp.Regex(r"[`'].*'")("detail") + " failed",
        ["solver: grid.cc:41: int main(int, char**): Assertion `n > 0' failed."],
        ["Assertion checks are on"],
    ),
    Rule(
        "cpp_uncaught",
        "terminate called " + either("after throwing an instance of ", "without an active exception"),
        ["terminate called after throwing an instance of 'std::out_of_range' what():  vector::at"],
        ["terminate called off"],
    ),
]

RULES = [
    Rule(
        "runtime_error",
        either(
            _MARGIN + either("Error in " + pp.Regex(r".* : "), "Error using ", "panic: ", "ERROR: LoadError: "),
            _MARGIN + either("Unrecognized function or variable ", "Undefined function ", "Index exceeds "),
            *('Exception in thread "main" ', "Fortran runtime error: ", "forrtl: severe ", "' panicked at "),
            "forrtl: error (" + pp.Regex(r"65|7[2-5]"),
        ),
        [
            "Error in mean(x) : object 'x' not found",
            'Exception in thread "main" java.lang.IllegalStateException: empty',
            "Fortran runtime error: End of file",
            "panic: runtime error: index out of range [3] with length 3",
            "ERROR: LoadError: UndefVarError: `x` not defined",
        ],
        ["Error in the estimate is 0.3", "forrtl: error (78): process killed (SIGTERM)"],
    ),
    Rule(
        "runtime_stopped",
        _MARGIN + either("Execution halted", "ERROR STOP", "Error termination", "make: *** "),
        ["Execution halted", "ERROR STOP 3"],
        ["Execution finished"],
    ),
    Rule(
        "program_error",
        either(
            pp.Regex(
                r"^ *(?:[^ ]+: |\*+ ?)?(?:[Ee]rror|ERROR|[Ff]atal(?: [Ee]rror)?|FATAL(?: ERROR)?) ?[:!] +[^0-9 .-]"
            ),
            pp.Regex(r"^ *(?:error|ERROR): [0-9]+ [a-z]"),
            pp.Regex(r"^[^ ].* at [^ ]+\.p[lm] line [0-9]+\.") + END,
        ),
        ["error: SCF did not converge", "train.py: error: unrecognized arguments: -x", "error: 3 samples are bad"],
        ["error: 0.0031", "tests: 0 failed, 0 errors", "mean error: high"],
    ),
]
