"""Crashes, aborts and failed assertions, as runtimes and the C library report them."""

import pyparsing as pp

from grammars.meaning import Cause, Kind, Tier, Trait
from grammars.pieces import NUMBER, START, either
from grammars.signature import Signature

SIGNATURES = [
    Signature(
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
        means=Kind.CHILD_SIGNAL,
        tier=Tier.RUNTIME,
        examples=[
            "Program received signal SIGSEGV: Segmentation fault - invalid memory reference.",
            "#  SIGBUS (0x7) at pc=0x00007f, pid=31, tid=32",
            "[31] signal 11 (1): Segmentation fault",
        ],
        misses=["segmentation fault handler installed"],
    ),
    Signature(
        "runtime_crashed",
        either(
            *("*** caught segfault ***", "*** caught bus error ***", "*** caught illegal operation ***"),
            *("Segmentation violation detected", "*** Break *** segmentation violation", "[signal SIGSEGV: "),
            *("double free or corruption", "free(): invalid ", "corrupted size vs. prev_size", "malloc(): corrupted"),
            *("munmap_chunk(): invalid pointer", "*** stack smashing detected ***", "*** buffer overflow detected ***"),
        )("detail"),
        means=Kind.CHILD_SIGNAL,
        tier=Tier.RUNTIME,
        cause=Cause.CRASH,
        summary="The program crashed on a memory error ({detail}).",
        advice="Rebuild with -g -fsanitize=address, or run under valgrind, to find the bad access.",
        group_by="detail",
        examples=[" *** caught segfault ***", "double free or corruption (out)"],
        misses=["caught no segfault"],
    ),
    Signature(
        "assertion_failed",
        ": Assertion " + pp.Regex(r"[`'].*'")("detail") + " failed",
        means=Kind.CHILD_SIGNAL,
        tier=Tier.RUNTIME,
        cause=Cause.CRASH,
        summary="The program aborted on a failed assertion: {detail}.",
        advice="Check the input against that condition. In a debug build, gdb's `bt` shows the call that broke it.",
        group_by="detail",
        examples=["solver: grid.cc:41: int main(int, char**): Assertion `n > 0' failed."],
        misses=["Assertion checks are on"],
    ),
    Signature(
        "cpp_uncaught",
        "terminate called " + either("after throwing an instance of ", "without an active exception"),
        means=Kind.CHILD_SIGNAL,
        tier=Tier.RUNTIME,
        traits=[Trait.ABORTS],
        cause=Cause.CRASH,
        summary="The program aborted on an uncaught C++ exception: {message}",
        advice="The text after what() is the program's own reason: check its input and arguments against that. In gdb, "
        "`catch throw` stops where the exception is thrown.",
        examples=["terminate called after throwing an instance of 'std::out_of_range' what():  vector::at"],
        misses=["terminate called off"],
    ),
]
