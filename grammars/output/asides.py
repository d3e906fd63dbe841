"""Lines that say nothing about an ending, however alarming their words, and lines that show work going on."""

import pyparsing as pp

from grammars.meaning import OutputRole
from grammars.pieces import END, START, either
from grammars.rule import Rule

RECOVERY = Rule(
    "recovery",
    pp.Regex(
        r"(?:^ *|[,;.:(!-] ?)(?i:retrying|recovered|falling back|will retry|trying again|continuing|skipping"
        r"|ignor(?:ed|ing)|non-fatal|reducing (?:the )?batch)(?:[ .,)]|$)"
    ),
    ["CUDA out of memory, retrying with batch size 8", "Falling back to the CPU"],
    ["Max retries exceeded", "CUDA out of memory. Try reducing the batch size."],
    means=OutputRole.RECOVERY,
)

_CLAUSE = r"(?:[^:]|:[^ ])*"  # what follows `: ` is a pasted message
_PERSONAL = r"(?:I|I'm|I've|my|me|our|job [0-9_]+ (?:fails|dies|crashes|keeps))"
PROSE = Rule(
    "prose",
    START
    + pp.Regex(
        rf"(?:(?:Hello,|Hi|Dear|Thanks|Thank you|I|I'm|I've|My|Our)(?:[ ,]{_CLAUSE})?:?"
        rf"|[A-Z][a-z']*,? (?:{_CLAUSE} )?{_PERSONAL} {_CLAUSE}:?"
        rf"|(?:Is|Are|Was|Do|Does|Did|Can|Could|Should|Would|Might|Maybe|Why|What|How|Any) {_CLAUSE}\?)$"
    ),
    [
        "Could it be that Disk quota exceeded is the problem?",
        'Last week I had "CUDA out of memory" errors.',
        "My job fails with:",
    ],
    ["Could not open a.txt", "My job says: Disk quota exceeded", "NameError: name 'a' is not defined. Did you mean b?"],
    means=OutputRole.ASIDE,
)

# These come before the errors, whose words they may quote.
QUOTING = [
    PROSE,
    Rule(
        "quoted_source",
        START + pp.Regex(r"(?:    |\t)[ \t]*[^ \t0-9-]|  File \x22|\++ "),
        ['    raise MemoryError("no room")', "+ echo 'Segmentation fault'", "\tat Main.run(Main.java:5)"],
        ["  what():  std::bad_alloc", "      3832.8351"],
        means=OutputRole.ASIDE,
    ),
    Rule(
        "notice",
        either(
            START + pp.Regex(r" *\[?(?i:warning|warn|note|notice|hint|tip|info|debug)(?:\]|:| -)"),
            pp.Regex(r"[A-Za-z:] ?") + "Warning: ",
            " NCCL INFO ",
            # TensorFlow says these on every machine with no GPU, and goes on.
            *("failed call to cuInit", "Could not load dynamic library"),
        ),
        [
            "warning: No space left on device in /dev/shm",
            "a.py:3: UserWarning: CUDA initialization: Found no NVIDIA driver",
            "gpu1:7:7 [0] NCCL INFO libnccl-net.so: cannot open shared object file",
        ],
        ["gpu1:7:7 [0] init.cc:9 NCCL WARN Duplicate GPU detected"],
        means=OutputRole.ASIDE,
    ),
]

NO_GPU_FILES = Rule(
    "container_no_gpu_files",
    pp.Literal("Could not find any nv files on this host"),
    ["Could not find any nv files on this host!"],
    ["Found nv files on this host"],
    means=OutputRole.REMARK,
)

BOILERPLATE = Rule(
    "boilerplate",
    START
    + either(
        pp.Regex(r"[ =*#~^_+-]*") + END,
        pp.Regex(r" *(?:frame )?#[0-9]+:? |\[[^ \]]+\] (?:\[ ?[0-9]+\] |Signal code|Failing at|\*\*\* End of)"),
        pp.Regex(r"CUDA kernel errors might|For debugging consider|Compile with `TORCH|Search for `cudaError"),
        pp.Regex(r"Exception raised from |Process [A-Za-z0-9_:-]+:$|Last error:|Backtrace|Calls: |wandb: "),
        pp.Regex(r"  (?:time|host|rank|error_file|traceback) *: |Failures:|Root Cause |\[[0-9]+\]:$|  <NO_OTHER"),
        pp.Regex(r"Command (?:executed|output|error|wrapper):|Work dir:|Caused by:$"),
    ),
    ["------------", "frame #3: c10::Error::Error()", "For debugging consider passing CUDA_LAUNCH_BLOCKING=1"],
    ["- first item"],
    means=OutputRole.ASIDE,
)

PROGRESS = Rule(
    "progress",
    pp.Regex(
        r"(?:^|[ \[('\x22|])(?i:epoch|step|iter(?:ation)?|batch|chunk|cycle|frame|fold|sample|loss)"
        r"['\x22]?[ :=#\[]+[0-9]"
        r"|[0-9]%(?:\|| Completed)|[0-9](?:it/s|s/it)|^(?i:processed|processing|checkpoint|saved|wrote) "
    ),
    ["epoch 3 loss 0.25", " 45%|####  | 45/100 [00:10<00:12,  4.50it/s]", "{'loss': 0.5, 'epoch': 1.0}"],
    ["Job finished on Tuesday", "StepId=4.batch"],
    means=OutputRole.ASIDE,
    shows_work=True,
)
