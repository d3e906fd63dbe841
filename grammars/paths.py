"""Hints in a file's path. Content decides what a file is; the path only adds a node or a job."""

import pyparsing as pp

from grammars.pieces import END, JOB, START, either
from grammars.rule import Rule

_NODE = pp.Regex(r"[A-Za-z][A-Za-z0-9-]*[0-9]")("hosts")
_LOG_NAME = pp.Regex(r"slurmd|spurd|dmesg|kernel|kern|messages|syslog|journal")
_SEPARATOR = pp.Regex(r"[._-]")
_FILE_IN_FOLDER = pp.Regex(r"(?:/var)?(?:/log)?(?:/slurm)?/[^/]+$")

# For a path from which ".log" has been taken out.
NODE_RULES = [
    Rule(
        "node_after_log_name",
        _LOG_NAME + _SEPARATOR + _NODE + pp.Regex(r"(?:[._][^/]*)?$"),
        ["logs/slurmd-cn214", "dmesg.gpu-a09.txt", "slurmd.r3n08.1.gz"],
        ["slurmd-20250518", "slurmd.1.gz", "slurmd-cn1/x"],
    ),
    Rule(
        "node_before_log_name",
        "/" + pp.Regex(r"[A-Za-z][A-Za-z-]*[0-9][A-Za-z0-9]*")("hosts") + _SEPARATOR + _LOG_NAME + pp.Regex(r"[^/]*$"),
        ["/logs/cn01-slurmd", "/logs/gpu09.dmesg"],
        ["/logs/old-slurmd"],
    ),
    Rule(
        "numbered_folder",
        pp.Regex(r"/(?:(?:ticket|case|bug|issue|job|run|logs?|week|day|part|copy|backup|slurm)-?[0-9-]+|tmp[a-z0-9]+)")
        + _FILE_IN_FOLDER,
        ["/home/ticket4821/slurmd", "/tmp/tmpk3x9/dmesg.txt"],
        ["/logs/cn01/slurmd"],
    ),
    Rule(
        "node_as_folder",
        "/" + _NODE + _FILE_IN_FOLDER,
        ["/logs/cn01/slurmd.1.gz", "/logs/cn01/var/log/slurm/slurmd"],
        ["/var/log/slurm/slurmd", "/logs/2025-03/slurmd"],
    ),
]

_TASK = pp.Opt(pp.Regex(r"_[0-9]+")("task"))
_PACKED = pp.Opt(pp.Regex(r"\.(?:gz|bz2|xz|zst)")) + END
_SUFFIX = pp.Regex(r"\.(?:out|err|log|stdout|stderr|output|error|o|e)(?:\.txt)?") + _PACKED
_LIKELY_JOB = pp.Regex(r"[1-9][0-9]{3,7}")("job")

# For the name of a job's output file.
OUTPUT_NAME_RULES = [
    Rule(
        "default_output_name",
        START + either("slurm", "spur")("detail") + "-" + JOB + _TASK + "." + pp.Regex(r"[A-Za-z]"),
        ["slurm-123_4.out", "spur-42.out", "slurm-3881002.log"],
        ["slurm-23.02.tar", "myslurm-12.out"],
    ),
    Rule(
        "run_folder_name",
        START
        + pp.Regex(r"(?:std)?(?:out|err)(?:\.txt|\.log|\.background)?|\.command\.(?:out|err|log)|\.exitcode|rc")
        + _PACKED,
        ["err.txt", "stderr", ".command.log", ".exitcode"],
        ["terr.txt", "out.csv"],
    ),
    Rule(
        "dated_output_name",
        pp.Regex(r"(?:[._-]|^)20[0-9]{2}(?:-?(?:0[1-9]|1[0-2])-?[0-3][0-9](?:[_T-][0-9]{4,6})?)") + _SUFFIX,
        ["train_20250304.log", "run-20250304_101502.out"],
        ["train_20259304.log"],
    ),
    Rule(
        "numbered_output_name",
        either(
            pp.Regex(r"(?:[._-]|^)") + _LIKELY_JOB + _TASK + _SUFFIX,
            pp.Regex(r"\.[oe]") + JOB + _PACKED,
        ),
        ["plot_11873302.err", "sweep_697-1149_20.out", "9031476.log", "solve.o4711"],
        ["run_12.log", "a1234.out"],
    ),
    Rule(
        "plain_output_name",
        pp.Regex(r"\.(?:out|err|stdout|stderr|Rout)") + _PACKED,
        ["train.err", "run_12.out.gz"],
        ["notes.txt"],
    ),
]

# Programs, data and documents, which can quote an error without anything having failed.
_PROGRAMS = ".py .ipynb .sh .sbatch .slurm .c .h .cc .cpp .cu .f90 .r .R .jl .js .nf .smk"
_DOCUMENTS = ".toml .yaml .yml .conf .cfg .ini .xml .html .md .rst .tex .svg"
_DATA = ".csv .tsv .fa .fasta .fq .fastq .sam .vcf .pdb .xyz .duckdb .wal"
NOT_OUTPUT_SUFFIXES = tuple(f"{_PROGRAMS} {_DOCUMENTS} {_DATA}".split())

# More suffixes that only job output has, and names that a daemon's log or a saved terminal can have too.
OUTPUT_SUFFIX = r"\.(?:output|error|o|e|(?:out|err)\.(?:txt|[0-9]+))(?:\.(?:gz|bz2|xz|zst))?$"
OUTPUT_OR_LOG_NAME = r"(?:^|[._-])(?:log|(?:std)?(?:out|err)|output|errors?)(?:[._-]|$)"
# In the name of a system's log, whichever daemon's lines it holds.
LOG_WORDS = ("slurmctld", "slurmd", "spurctld", "spurd", "syslog", "messages", "journal", "dmesg", "kern.")
