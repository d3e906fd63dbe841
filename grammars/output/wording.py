"""How programs in general word a failure, as pieces of regular expressions."""

# What may stand before a message: a program's name, tags in brackets, a row of marks.
_TAG = r"\[[^\]]{1,60}\] ?:? ?|\([^ )]{1,40}\):? "
LEAD = rf" *(?:{_TAG}|[^ :]+(?::[0-9]+)*(?: [a-z_-]+)?: +){{0,3}}(?:[*!#%>=@|+-]+ *)?"

OPENS_BADLY = (
    r"(?i:(?:cannot|can't|can not|could not|couldn't|unable to|fail(?:ed|s)? to|no such|not enough|insufficient) [a-z]"
    r"|(?:invalid|illegal|unrecogni[sz]ed|unknown|unexpected|unsupported|missing|bad) (?:[a-z-]+ )?"
    r"(?:option|argument|parameter|command|keyword|operand|input|format|flag|value|token|character|end)"
    r"(?:[ .!]|: [^0-9])"
    r"|(?:error|exception|problem) (?:[a-z]+ing|occurr?ed|encountered|while|when|during|with|from|on|at|in) [^0-9]"
    r"|(?:abort(?:ed|ing)?|failed|failure)(?:[.!]*$|: +[a-z]))"
)

_PATH = r"(?:[^ ]*/[^ ]+|[^ ]+\.[a-z][a-z0-9]{0,5}['\x22’`]?)"
_THING = rf"(?:(?:^|[^a-z])(?:file(?:name)?|director(?:y|ie)|dir|folder|path)s?(?:\(s\))?|{_PATH})"
_CANNOT = r"(?:cannot|can't|can not|could not|couldn't|unable to|fail(?:ed|s)? to)"
NO_FILE = (
    rf"(?i:{_THING}[:,]? (?:[^ ]+ ){{0,4}}(?:(?:does not|doesn't|do not|did not|not) exist|(?:was |is )?not found"
    r"|(?:cannot|can't|could not|couldn't) be (?:found|opened|read|created)|is not (?:readable|writable|a directory))"
    rf"|{_CANNOT} (?:open|stat|access|create|find|locate|read|write(?: to)?) (?:[^ ]+ ){{0,3}}?"
    rf"(?:(?:file|directory|dir|folder|path)s?(?:[ :.,!]|$)|{_PATH}(?:[ :.,!]|$))"
    rf"|{_CANNOT} find or open"
    r"|error (?:in |while |when )?opening |(?:no such|non-?existent|missing) (?:[a-z]+ )?(?:file|directory|folder)"
    r"|invalid (?:[a-z]+ ){0,2}(?:path|directory|file ?name)|no (?:[^ ]+ )?files? (?:were |was )?found)"
)
NO_PROGRAM = (
    rf"(?i:{_CANNOT} (?:find|locate|access|run|execute|launch) (?:[^ ]+ ){{0,3}}(?:executable|binary|program|command)"
    r"|(?:executable|binary|program) (?:[^ ]+ ){0,2}not found"
    r"|not (?:found )?(?:in|on) (?:your |the )?\$?PATH(?:[ .,!]|$))"
)

# Every pattern above, and every suspect, holds one of these.
FAILURE_WORDS = (
    *("not", "n't", "no ", "non-exist", "nonexist", "unable", "fail", "error", "exception", "problem", "abort", "bad"),
    *("missing", "invalid", "illegal", "unrecogni", "unknown", "unexpected", "unsupported", "insufficient", "wrong"),
    *("exiting", "quitting", "stopping", "giving up", "bailing", "abnormal", "fatal", "critical", "severe"),
    *("must", "mismatch", "too ", "exceeds", "required", "denied", "refused", "corrupt", "please"),
)
