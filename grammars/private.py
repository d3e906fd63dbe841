"""Text that is never stored: keys and tokens, prompts and answers. The field `lead` is the part that stays."""

import pyparsing as pp

from grammars.pieces import either

_NAME = (
    r"(?i:api[_-]?keys?|(?:access|secret|private|license)[_-]?key(?:_id)?|secret|passw(?:or)?d|credentials?"
    r"|(?:hf|hub|access|auth|api|bearer|session|refresh|github|gitlab)[_-]?token)|_TOKEN|_JWT|_KEY|[?&('\x22-]token"
)
_VALUE = pp.Regex(r"""\[[^\]]*\]|'[^']*'|"[^"]*"|[^ '",;&)}]+""")

SECRET = either(
    pp.Regex(r"(?i:bearer |authorization['\x22]?: ['\x22]?(?:basic|token) )")("lead") + pp.Regex(r"[!#-&(-~]{6,}"),
    pp.Regex(rf"(?:{_NAME})(?:\\?['\x22])?(?: ?= ?|: ?)")("lead") + _VALUE,
    pp.Literal(" token=")("lead") + _VALUE,
    pp.Regex(r"--(?:[a-z]+[_-])*(?:key|token|password|secret)(?: +|', )")("lead") + _VALUE,
    pp.Regex(r"://[^ /:@]+:")("lead") + pp.Regex(r"[^ /@]+") + pp.Literal("@")("trail"),
    pp.Regex(
        r"(?:hf_|gh[pousr]_|github_pat_)[A-Za-z0-9]{20}[A-Za-z0-9_]*|(?:glpat|nvapi|xox[abps])-[A-Za-z0-9_-]{16,}"
    ),
    pp.Regex(r"^|[^A-Za-z0-9]")("lead") + pp.Regex(r"sk-[A-Za-z0-9_-]{16,}"),
    pp.Regex(r"(?:AKIA|ASIA)[0-9A-Z]{16}|eyJ[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]+"),
)

# Everything from the label to the end of the line.
USER_TEXT = pp.Regex(
    r"(?:Received request|Generated response) [^ :]+:?"
    r"|(?:[Pp]rompts?|Generated text|input_value)(?:: |=)[\['\x22{]"
    r"|['\x22](?:prompts?|messages|content|input|text|response|answer|completion)\\?['\x22]: "
    r"|^(?:Prompt|PROMPT|Answer|ANSWER|Response|Question|Generated text|Completion): "
    r"|prompt_token_ids(?:: |=)"
)("lead") + pp.Regex(r".*")
