"""Lines whose words suggest a failure, though they lack the form of an error. Healthy jobs print such lines too, so one
counts only as the last words of a run that nothing else explains."""

import pyparsing as pp

from grammars.meaning import Cause, OutputRole, Trait
from grammars.output.wording import FAILURE_WORDS, LEAD, OPENS_BADLY, TOPICS
from grammars.pieces import START, either
from grammars.rule import Rule

# Slurm's known messages come before this one, and it comes before any rule that would take it for the program's.
LAUNCHER = Rule(
    "launcher_error",
    START + either("srun: ", "salloc: ") + either("error: ", "fatal: "),
    ["srun: error: The switch plug-in gave no window"],
    ["srun: Step created for job 7"],
    means=OutputRole.SUSPECT,
    cause=Cause.LAUNCH_FAILURE,
    summary="Slurm, and not the program, reported: {message}",
    advice="Check srun's options against what the job was given. If they fit, show the line to the administrators.",
)

RULES = [
    *(
        Rule(
            f"suspect_{topic.name}",
            pp.Regex(topic.words),
            [topic.example],
            ["Opened grid.nc", "Key 'a' does not exist", "Memory used: 2 GB"],
            routed_by=FAILURE_WORDS,
            means=OutputRole.SUSPECT,
            # Libraries say every day that an optional package is missing.
            traits=[Trait.NEEDS_FAILURE] if topic.cause == Cause.ENVIRONMENT else [],
            cause=topic.cause,
            summary=f"{topic.summary}, by its last words: {{message}}",
        )
        for topic in TOPICS
    ),
    Rule(
        "suspect_failure",
        pp.Regex(
            rf"^{LEAD}(?:{OPENS_BADLY})"
            r"|(?i:[a-z)'\x22] (?:has |have )?(?:failed|aborted)(?:[.!]*$| [1-9][0-9]*$| with | to | because |: [a-z])"
            r"|(?:^|[ .,:;!-])(?:aborting|exiting now|giving up|bailing out)[ .!]*$"
            r"|[.,;!] +(?:exit|quitt|stopp)ing[ .!]*$"
            r"|an? (?:[a-z]+ )?(?:error|exception) (?:has )?occurr?ed|terminated abnormally|abnormal termination"
            r"|(?:encountered|detected) (?:an? (?:[a-z]+ )?error|errors)"
            r"|(?:exit(?:ed|ing)?|finished|terminated|ended|completed)"
            r" with (?:an? |severe |fatal )*errors?(?:[ .!:]|$))"
            r"|(?:Error|ERROR): +(?:[A-Za-z'\x22/][^ ]* ){2}[A-Za-z]"
            r"| FATAL$|^ *ERROR(?:$|[ \t]+[A-Za-z])"
            r"|^[\[0-9].{0,60}[ \[|](?:ERROR|CRITICAL|FATAL|SEVERE)[ \]:|]+[^0-9 =]"
        ),
        [
            "tiler: cannot split 7 rows in two",
            "Failed to converge",
            "Mesh check failed!",
            "tiler failed 2",
            "Too few reads. Exiting.",
            "Error while reading the header",
            "0.25,Tiler Error: the mesh is open",
        ],
        ["0 failed", "Error rate 0.2", "Failed reads: 12", "Missing values: 0", "Error is 0.001", "Mean Error: nan"],
        routed_by=FAILURE_WORDS,
        means=OutputRole.SUSPECT,
        cause=Cause.APP_ERROR,
        summary="Its last words report a failure: {message}",
    ),
    Rule(
        "suspect_words",
        pp.Regex(
            r"(?i:(?:^|[^a-z])(?:must|cannot|can't|could not|couldn't|unable|(?:is|are|was|does|did|do)(?: not|n't)"
            r"|not (?:found|enough|supported|set|defined)|no such|invalid|illegal|unknown|unexpected|unsupported"
            r"|missing|mismatch|wrong|bad|too (?:many|few|large|small|long)|exceeds|required|denied|refused"
            r"|corrupt(?:ed)?|fail(?:ed|ure|s)?|error|abort(?:ed)?|please)(?:[ .,!]+[^0-9 =:]|: +[a-z'\x22/]|[.!]*$))"
        ),
        ["The grid must be square", "Sample sheet is not sorted"],
        ["mean error 0.3", "failed: 0", "mustard"],
        routed_by=FAILURE_WORDS,
        means=OutputRole.SUSPECT,
        traits=[Trait.NEEDS_FAILURE],
        cause=Cause.APP_ERROR,
        summary="It failed after printing: {message}",
    ),
]
