"""Lines that say on which node a rank runs."""

import pyparsing as pp

from grammars.meaning import OutputRole, Trait
from grammars.pieces import END, NUMBER, START
from grammars.rule import Rule

_HOST = pp.Regex(r"[A-Za-z][A-Za-z0-9_.-]*")("rank_host")

RULES = [
    Rule(
        "torchrun_host",
        START + "  host      : " + _HOST + END,
        ["  host      : gpu05.cluster"],
        ["  host      : $(hostname)"],
        means=OutputRole.RANK_PLACE,
        traits=[Trait.IS_NOISE],
    ),
    Rule(
        "torchrun_rank",
        START + "  rank      : " + NUMBER("amount") + " (local_rank: " + NUMBER("local_rank"),
        ["  rank      : 37 (local_rank: 5)"],
        ["  rank      : unknown"],
        means=OutputRole.RANK_PLACE,
        traits=[Trait.IS_NOISE],
    ),
    Rule(
        "nccl_rank",
        START
        + _HOST
        + pp.Regex(r":[0-9]+:[0-9]+ \[[0-9]+\]")
        + " NCCL INFO "
        + pp.Regex(r"(?:[A-Za-z_]+ )?comm 0x[0-9a-f]+ rank ")
        + NUMBER("amount")
        + pp.Regex(r" n[Rr]anks ")
        + NUMBER("ranks"),
        ["gpu05:71:92 [5] NCCL INFO ncclCommInitRank comm 0x5f10 rank 37 nranks 64 cudaDev 5 - Init COMPLETE"],
        ["gpu05:71:92 [5] NCCL INFO Connected all rings"],
        means=OutputRole.RANK_PLACE,
        traits=[Trait.IS_NOISE],
    ),
]
