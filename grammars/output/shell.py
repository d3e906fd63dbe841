"""What bash, dash, zsh and csh say about the commands of a script.

/var/spool/slurmd/job01015/slurm_script: line 12:  6111 Killed                  ./solver
"""

import pyparsing as pp

from grammars.pieces import END, JOB, NUMBER, REST, START, either
from grammars.rule import Rule

_SPOOL = "/job" + JOB + "/slurm_script"
_LINE = pp.Regex(r": line [0-9]+: |: [0-9]+: |:[0-9]+: ")
# Tried leftmost first, so a spool path wins over its own last word and gives the job.
_WHERE = either(_SPOOL + _LINE, pp.Regex(r"[A-Za-z0-9_]: line [0-9]+: |sh: [0-9]+: |^-?(?:/[a-z/]+/)?(?:ba|z)?sh: "))
_COMMAND = pp.Regex(r"[^ :]+")("detail")
_SIGNAL = either(
    *("Killed", "Segmentation fault", "Aborted", "Bus error", "Illegal instruction", "Floating point exception"),
    *("Floating-point exception", "Terminated", "Hangup", "Trace/breakpoint trap", "Quit", "Alarm clock"),
    *("User defined signal 1", "User defined signal 2", "CPU time limit exceeded", "File size limit exceeded"),
)("signal_name")
_CORE = pp.Opt(pp.Regex(r" *\(core dumped\)"))
_SETUP_TOOL = pp.Regex(r"(?:[^ :]*/)?(?:module|ml|conda|mamba|micromamba|spack|activate|deactivate|source|conda\.sh)")
_NOT_FOUND = either(": command not found", ": not found", ": Command not found")

SIGNALS = [
    Rule(
        "shell_signal",
        either(
            _WHERE + pp.Regex(r" *") + NUMBER("pid") + " " + _SIGNAL + _CORE + pp.Opt(pp.Regex(r" +") + REST("detail")),
            START + pp.Regex(r" +") + NUMBER("pid") + " " + _SIGNAL + _CORE + pp.Regex(r" +\| ") + REST("detail"),
            START + pp.Opt(pp.Regex(r"  ")) + _SIGNAL + _CORE + END,
        ),
        [
            "/var/spool/slurmd/job01015/slurm_script: line 12:  6111 Killed                  ./solver",
            "run.sh: line 3: 77 Segmentation fault      (core dumped) ./a.out",
            "     6112 Killed                  | sort",
            "Bus error (core dumped)",
        ],
        ["Killed 3 outlier clusters", "Terminated normally"],
    ),
]

RULES = [
    Rule(
        "shell_setup_failed",
        either(_WHERE, START) + _SETUP_TOOL("detail") + either(_NOT_FOUND, ": No such file or directory"),
        ["/var/spool/slurmd/job7/slurm_script: line 4: module: command not found"],
        ["bash: modules2: command not found"],
    ),
    Rule(
        "shell_dos_line_ends",
        pp.Opt(_WHERE) + either("$'\\r': command not found", "^M: bad interpreter"),
        ["run.sh: line 2: $'\\r': command not found"],
        ["run.sh: line 2: r: command not found"],
    ),
    Rule(
        "shell_not_found",
        either(
            _WHERE + pp.Opt("exec: ") + _COMMAND + _NOT_FOUND,
            _COMMAND + either(": command not found", ": Command not found"),
            "command not found: " + _COMMAND,
            "env: " + _COMMAND + ": No such file or directory",
            either("failed to run command ", "time: cannot run ") + _COMMAND,
        ),
        ["/var/spool/slurmd/job7/slurm_script: line 9: samtools: command not found", "sh: 1: gmx: not found"],
        ["key: not found"],
    ),
    Rule(
        "shell_wrong_format",
        either(
            pp.Opt(_WHERE + _COMMAND + ": ") + either("cannot execute", "Text file busy", "bad interpreter: "),
            *(
                "Exec format error",
                "exec format error",
                "Please verify that both the operating system and the processor",
            ),
        ),
        ["run.sh: line 9: /opt/bin/tiler: cannot execute binary file: Exec format error"],
        ["can execute binary file"],
    ),
    # The shell uses the same words for a program and for a redirection, so the exit code has to tell them apart.
    Rule(
        "shell_path_refused",
        _WHERE + _COMMAND + ": " + either("No such file or directory", "Permission denied", "Is a directory")("reason"),
        ["/var/spool/slurmd/job7/slurm_script: line 9: ./stage2.sh: Permission denied"],
        ["run.sh: line 3: cd: /a: No such file or directory"],
    ),
    Rule(
        "shell_script_error",
        _WHERE
        + pp.Regex(r"(?:[Ss]yntax error|unexpected EOF|[^ :]+: (?:unbound variable|bad substitution)).*")("detail"),
        ["run.sh: line 9: syntax error near unexpected token `fi'", "run.sh: line 2: OUT: unbound variable"],
        ["syntax error checking is on"],
    ),
    Rule(
        "shell_path_failed",
        _WHERE + pp.Regex(r".*: ") + either("No such file or directory", "Permission denied") + END,
        ["/var/spool/slurmd/job7/slurm_script: line 3: cd: /a: No such file or directory"],
        ["cat: /a: No such file or directory"],
    ),
    Rule(
        "shell_tidying_failed",
        START + either("rm: cannot remove ", "rmdir: failed to remove ", "ls: cannot access ", "chmod: changing "),
        ["rm: cannot remove 'old.chk': No such file or directory"],
        ["cp: cannot stat 'a': No such file or directory"],
    ),
]

# Last of all: any other line that names the spool folder still says whose output this is.
SPOOL_PATH = Rule(
    "shell_spool_path",
    _SPOOL,
    ["/var/spool/slurmd/job8803145/slurm_script: line 15: source: /a: is a directory"],
    ["/home/a/job12/script"],
)
