"""The lines that open, close and surround listings.

[amara@login1 runs]$ sacct -j 123     JobID|State|ExitCode     ------------ ----------     JobId=123 JobName=train
"""

import pyparsing as pp

from grammars import frames
from grammars.listings import settings
from grammars.listings.form import Form
from grammars.listings.values import JOB_STATES
from grammars.paths import OUTPUT_NAME_RULES
from grammars.pieces import NUMBER, either

_INDENT = pp.Regex(r"[ \t]*")
_REST = pp.Regex(r".*")

QUOTE_MARKS = Form(pp.StringStart() + pp.Regex(r" {0,3}>(?: ?>)* ?"))
COLOUR = Form(frames.COLOUR)
FENCE = Form(_INDENT + pp.Regex(r"(?:```|~~~)[A-Za-z-]* *|\{(?:code|noformat)[a-z:]*\} *"))
# Blank, or a spreadsheet's empty row, or a rule drawn across a table, or one of scontrol's titles.
FILLER = Form(either(pp.Regex(settings.TITLES), pp.Regex(r"""[ \t,;|:"+=#─━│┃┼┌┐└┘├┤┬┴-]*""")))
RULER = Form(pp.Regex(r" *-+(?: +-+)+ *"))
TOKEN = Form(pp.Regex(r"[^ \t]+"))

_ENVIRONMENT = pp.Regex(r"(?:\([^() ]+\) ?){0,2}")
_PLACE = either(
    pp.Regex(r"\[[^\[\]]*[A-Za-z0-9_]@[^\[\]]+\] ?[$#%>]"),
    pp.Regex(r"[A-Za-z0-9_.-]+@[A-Za-z0-9_.-]+(?::[^ $#%>]*| [^ $#%>]+)? ?[$#%]"),
    pp.Regex(r"(?:[A-Za-z0-9_.-]+@)?[A-Za-z0-9_.-]+:[~/][^ $#%>]* ?[$#>]"),
    pp.Regex(r"-?(?:ba|z)?sh-[0-9.]+[$#]"),
)
_COMMAND = pp.Regex(r"[A-Za-z./].*")("command")
_LISTERS = r"(?:sacct|squeue|sinfo|sacctmgr|scontrol|bacalhau)(?: .*)?"
_OTHER_COMMANDS = r"(?:sbatch|srun|salloc|cat|tail|head|grep|dmesg|journalctl) .*"
# Lmod and conda indent a `$ command` in their error messages, so an indented one must be a command that we read.
PROMPT = Form(
    either(
        _INDENT + _ENVIRONMENT + _PLACE + pp.Regex(" *") + pp.Opt(_COMMAND),
        _ENVIRONMENT + pp.Regex(r"\$ +") + _COMMAND,
        _INDENT + _ENVIRONMENT + pp.Regex(r"\$ +") + pp.Regex(f"{_LISTERS}|{_OTHER_COMMANDS}")("command"),
    )
)
# A command with no clear prompt, which could be a comment or a sentence. It counts only if a listing follows.
BARE_COMMAND = Form(
    _INDENT
    + either(
        pp.Regex(r"(?:(?:[A-Za-z~/][^ |]*)?[$#%>+❯➜] ?)?") + pp.Regex(_LISTERS)("command"),
        pp.Regex(r"(?:[A-Za-z~/][^ |]*)?[$#%❯➜] ") + pp.Regex(_OTHER_COMMANDS)("command"),
    )
)
EMPTY_PROMPT = Form(_ENVIRONMENT + pp.Regex(r"[$#] *"))
# What the login shell or a file tool says of the command just typed.
OWN_COMPLAINT = Form(
    _INDENT
    + either(
        pp.Regex(r"-?(?:ba|z)?sh: (?:command not found: )?") + pp.Regex(r"[^ :]+")("program") + pp.Regex(r"(?:: .*)?"),
        pp.Regex(r"[^ :]+")("program") + pp.Regex(r": [Cc]ommand not found\.?"),
        pp.Regex(r"cat|tail|head|less|more|[ez]?grep|ls|cd|cp|mv|rm|mkdir|touch|chmod|find|stat|du|df|dmesg")("program")
        + pp.Regex(r": .*"),
    )
)
OUTPUT_NAMES = [Form(rule.expression) for rule in OUTPUT_NAME_RULES]
# How tail and head, and grep, say which of several files they show.
FILE_HEADER = Form(_INDENT + "==> " + pp.Regex(r"[^<]*[^< ]")("path") + pp.Regex(r" <== *"))
GREP_PREFIX = Form(
    pp.StringStart()
    + pp.Regex(r"[^ :]+\.(?:out|err|log|stdout|stderr|[oe][0-9]+)")("path")
    + pp.Regex(r":(?:[0-9]+:)?|-(?:[0-9]+-)?")
)
GREP_LINE = Form(GREP_PREFIX.expression + _REST("text"))
FORMAT_CODE = Form("%" + pp.Regex(r"[.-]?[0-9]*") + pp.Regex(r"[A-Za-z]")("code") + pp.Regex(r"[^%]*")("after"))
COLUMN_NAME = Form(pp.Regex(r"[A-Za-z][A-Za-z_()]*")("name") + pp.Opt(pp.Regex(r"[%:][^, ]*")))

# No header holds a number of two digits or an exit status, and nearly every row does.
NUMBER_IN_ROW = Form(pp.Regex(r"[0-9][0-9:]"))
HEADER_SEPARATOR = Form(pp.Regex(r"""[A-Za-z)]["']? *""") + pp.Regex(r"""[^A-Za-z0-9_ ()"']+""")("separator"))
NOT_IN_NAME = Form(pp.Regex(r"""[ _"'*#\t]"""))

# A row of sacct or squeue that has no header above it: a job id and a state, each in a cell of its own.
_STATE = f"(?:{'|'.join(JOB_STATES.values())}|OUT_OF_ME|COMPLETE|CANCELLE|PREEMPTE)(?: by [0-9]+)?\\+?"
_ID = r"[0-9]+(?:_[0-9]+|_\[[0-9,:%-]+\]|\+[0-9]+)?(?:\.[a-z0-9]+)?\+?"
BARE_ROW = Form(
    either(
        pp.Regex(f' *"?{_ID}"?')
        + pp.Regex(r"[|,;\t]")("separator")
        + pp.Regex(f'(?:.*[|,;\t])?"?{_STATE}"?(?:[|,;\t].*)?'),
        pp.Regex(r"[^|]*") + pp.Regex(r"\|")("separator") + pp.Regex(f"(?:[^|]*\\|){{2,}}#?{_STATE}\\|.*"),
        pp.Regex(f" *{_ID} (?:.* )?(?:{_STATE} +[0-9]+:[0-9]+(?: .*)?|(?:{_STATE}|PD|R|CG) +[0-9-]+[T:][0-9]{{2}}.*)"),
    )
)
# Above a table, such a line is a message and not its title.
MESSAGE = Form(
    pp.Regex(r"(?i:error|fatal|fault|killed|abort|denied|exception|not found|no such|out of memory|exceeded)")
    | pp.Regex(r"^ *(?:\[|s(?:run|batch|alloc|lurm)[a-z]*:|Submitted batch)")
)

BLOCK_START = Form(
    _INDENT
    + either(
        "JobId=" + NUMBER + pp.Regex(r" +(?:JobName|Name|UserId|(?:Array|Het|Pack)JobId|SLUID)=.*"),
        pp.Regex(r"NodeName=[^ ]+(?: .*)?"),
    )
)
# Keys that are on a block's first line only when all of it is.
WHOLE_BLOCK = Form(pp.Regex(r" (?:GroupId|CPUTot)="))
BLOCK_LINE = Form(_INDENT + pp.Regex(r"[A-Z][A-Za-z_/:]*=") + _REST)
KEY = Form(pp.Regex(r"(?:^|[ \t\n])") + pp.Regex(r"[A-Z][A-Za-z_/:]*")("key") + "=")
