"""What bash, dash, zsh and csh say about the commands of a script.

/var/spool/slurmd/job01015/slurm_script: line 12:  6111 Killed                  ./solver
"""

import pyparsing as pp

from grammars.meaning import Cause, Kind, Tier, Trait
from grammars.output.spool import SPOOL_SCRIPT
from grammars.pieces import END, NUMBER, REST, START, either
from grammars.signature import Signature

_LINE = pp.Regex(r": line [0-9]+: |: [0-9]+: |:[0-9]+: ")
# Tried leftmost first, so a spool path wins over its own last word and gives the job.
_WHERE = either(
    SPOOL_SCRIPT + _LINE, pp.Regex(r"[A-Za-z0-9_]: line [0-9]+: |sh: [0-9]+: |^-?(?:/[a-z/]+/)?(?:ba|z)?sh: ")
)
_COMMAND = pp.Regex(r"[^ :]+")("detail")
_SIGNAL = either(
    *("Killed", "Segmentation fault", "Aborted", "Bus error", "Illegal instruction", "Floating point exception"),
    *("Floating-point exception", "Terminated", "Hangup", "Trace/breakpoint trap", "Quit", "Alarm clock"),
    *("User defined signal 1", "User defined signal 2", "CPU time limit exceeded", "File size limit exceeded"),
)("signal_name")
_CORE = pp.Opt(pp.Regex(r" *\(core dumped\)"))
_SETUP_TOOL = pp.Regex(r"(?:[^ :]*/)?(?:module|ml|conda|mamba|micromamba|spack|activate|deactivate|source|conda\.sh)")
_NOT_FOUND = either(": command not found", ": not found", ": Command not found")
_MISTAKE = either(
    "Syntax error",
    "syntax error",
    "unexpected EOF",
    pp.Regex(r"[^ :]+") + either(": unbound variable", ": bad substitution"),
)

SIGNATURES = [
    Signature(
        "shell_signal",
        either(
            _WHERE + pp.Regex(r" *") + NUMBER("pid") + " " + _SIGNAL + _CORE + pp.Opt(pp.Regex(r" +") + REST("detail")),
            START + pp.Regex(r" +") + NUMBER("pid") + " " + _SIGNAL + _CORE + pp.Regex(r" +\| ") + REST("detail"),
            START + pp.Opt(pp.Regex(r"  ")) + _SIGNAL + _CORE + END,
        ),
        means=Kind.PROCESS_SIGNAL,
        tier=Tier.QUOTING,
        examples=[
            "/var/spool/slurmd/job01015/slurm_script: line 12:  6111 Killed                  ./solver",
            "run.sh: line 3: 77 Segmentation fault      (core dumped) ./a.out",
            "     6112 Killed                  | sort",
            "Bus error (core dumped)",
        ],
        misses=["Killed 3 outlier clusters", "Terminated normally"],
    ),
    Signature(
        "shell_setup_failed",
        either(_WHERE, START) + _SETUP_TOOL("detail") + either(_NOT_FOUND, ": No such file or directory"),
        means=Kind.MINOR,
        cause=Cause.BAD_COMMAND,
        summary="The script's shell could not find {detail}.",
        advice="A batch shell does not read your login files. Start the script with #!/bin/bash -l, or source the "
        "tool's set-up file by its full path.",
        group_by="detail",
        examples=["/var/spool/slurmd/job7/slurm_script: line 4: module: command not found"],
        misses=["bash: modules2: command not found"],
    ),
    Signature(
        "shell_dos_line_ends",
        pp.Opt(_WHERE) + either("$'\\r': command not found", "^M: bad interpreter"),
        means=Kind.COMPLAINT,
        cause=Cause.BAD_COMMAND,
        summary="The script has Windows line ends.",
        advice="Convert it with dos2unix.",
        examples=["run.sh: line 2: $'\\r': command not found"],
        misses=["run.sh: line 2: r: command not found"],
    ),
    Signature(
        "shell_not_found",
        either(
            _WHERE + pp.Opt("exec: ") + _COMMAND + _NOT_FOUND,
            _COMMAND + either(": command not found", ": Command not found"),
            "command not found: " + _COMMAND,
            "env: " + _COMMAND + ": No such file or directory",
            either("failed to run command ", "time: cannot run ") + _COMMAND,
        ),
        means=Kind.COMPLAINT,
        tier=Tier.GENERAL,
        before=["shell_path_failed"],
        cause=Cause.BAD_COMMAND,
        summary="The command {detail} was not found.",
        advice="Load the module or activate the environment that provides it inside the job script, or give its full "
        "path.",
        group_by="detail",
        examples=["/var/spool/slurmd/job7/slurm_script: line 9: samtools: command not found", "sh: 1: gmx: not found"],
        misses=["key: not found"],
    ),
    Signature(
        "shell_wrong_format",
        either(
            pp.Opt(_WHERE + _COMMAND + ": ") + either("cannot execute", "Text file busy", "bad interpreter: "),
            *(
                "Exec format error",
                "exec format error",
                "Please verify that both the operating system and the processor",
            ),
        ),
        means=Kind.COMPLAINT,
        tier=Tier.GENERAL,
        before=["shell_path_failed"],
        cause=Cause.BAD_COMMAND,
        summary="A program cannot run on this node: {message}",
        advice="Compare `file` on the program with `uname -m` on the node, and check a script's #! line.",
        examples=["run.sh: line 9: /opt/bin/tiler: cannot execute binary file: Exec format error"],
        misses=["can execute binary file"],
    ),
    # The shell uses the same words for a program and for a redirection, so the exit code has to tell them apart.
    Signature(
        "shell_path_refused",
        _WHERE + _COMMAND + ": " + either("No such file or directory", "Permission denied", "Is a directory")("reason"),
        means=Kind.COMPLAINT,
        tier=Tier.GENERAL,
        before=["shell_path_failed"],
        traits=[Trait.PROGRAM_OR_FILE],
        cause=Cause.BAD_COMMAND,
        summary="The shell could not use {detail}: {reason}.",
        advice="Check the path as a compute node sees it, and its permissions: a program needs chmod +x.",
        group_by="detail",
        examples=["/var/spool/slurmd/job7/slurm_script: line 9: ./stage2.sh: Permission denied"],
        misses=["run.sh: line 3: cd: /a: No such file or directory"],
    ),
    Signature(
        "shell_script_error",
        _WHERE + pp.Combine(_MISTAKE + pp.Opt(REST))("detail"),
        means=Kind.COMPLAINT,
        tier=Tier.GENERAL,
        cause=Cause.APP_ERROR,
        summary="The job script has a mistake: {detail}",
        advice="Check it with bash -n, or shellcheck.",
        group_by="detail",
        examples=["run.sh: line 9: syntax error near unexpected token `fi'", "run.sh: line 2: OUT: unbound variable"],
        misses=["syntax error checking is on"],
    ),
    Signature(
        "shell_path_failed",
        _WHERE + pp.Regex(r".*: ") + either("No such file or directory", "Permission denied") + END,
        means=Kind.COMPLAINT,
        tier=Tier.GENERAL,
        cause=Cause.FILE_ERROR,
        summary="The script could not use a path: {message}",
        examples=["/var/spool/slurmd/job7/slurm_script: line 3: cd: /a: No such file or directory"],
        misses=["cat: /a: No such file or directory"],
    ),
    Signature(
        "shell_tidying_failed",
        START + either("rm: cannot remove ", "rmdir: failed to remove ", "ls: cannot access ", "chmod: changing "),
        means=Kind.MINOR,
        tier=Tier.GENERAL,
        cause=Cause.FILE_ERROR,
        summary="A command could not reach a file: {message}",
        examples=["rm: cannot remove 'old.chk': No such file or directory"],
        misses=["cp: cannot stat 'a': No such file or directory"],
    ),
]
