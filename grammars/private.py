"""Text that is never stored: keys and tokens, prompts and answers. The fields `lead` and `trail` are what stays.

Polars has no look-around, so exceptions take a pass of their own: GUARD goes between the `lead` and the `trail` of
each ORDINARY match, and no SECRET matches across it.
"""

import pyparsing as pp

from grammars.pieces import either

GUARD = "\ufdd0"  # Unicode keeps this code point for a program's own use


def _any(*patterns: str) -> str:
    return f"(?:{'|'.join(patterns)})"


def _between(lead: str, secret: str, trail: str | None = None) -> pp.ParserElement:
    start = pp.Regex(lead)("lead") + pp.Regex(secret)
    return start + pp.Regex(trail)("trail") if trail else start


_QUOTE = r"""(?:\\?['"])"""
_EDGE = r"(?:^|[^A-Za-z0-9])"
_END = r"""(?:$|[ \t'",;&)}\]])"""
_ASSIGN = rf"(?:{_QUOTE}\]?)?[ \t]*(?:=>|:=|[=:])[ \t]*"
_VALUE = _any(
    r"\[[^\]]*\]",
    r"""\\"[^"]*"?""",
    r"""[bru$]?(?:'[^']+'?|"(?:[^"\\]|\\.)+"?)""",
    rf"""[^ \t'",;&)}}=:{GUARD}][^ \t'",;&)}}]*""",
)
_LONG_VALUE = r"[A-Za-z0-9+/_-]*(?:[A-Za-z0-9]{20}|[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12})[A-Za-z0-9+/=_-]*"

# How the names of secrets end.
_PASSWORD = rf"(?:(?i:passw(?:or)?d|pass[_-]?phrase|passcode|pwd|(?:db|user|smtp|proxy|ssh)[_.-]?pass)|{_EDGE}PASS)"
_KEY = _any(
    r"(?i:secret|credentials?|token|jwt|secret_key_base|client-key-data|_auth)",
    r"(?i:(?:api|access|secret|private|license|account|encryption|signing|master|auth|subscription)[_.-]?key(?:s|_id)?)",
    "_KEY",
)
_FLAG = r"--(?:[a-z]+[_-])*(?:(?:api)?key|token|passw(?:or)?d|passphrase|secret|creds)"

# Tokens that their issuers mark with a prefix, and how many characters at least follow it.
_PREFIXES = {
    "hf_ api_org_ ghp_ gho_ ghu_ ghs_ ghr_ npm_ ntn_ pnu_ rdme_ rubygems_ lin_api_ glsa_ glc_ sntryu_ "
    "sntrys_ dop_v1_ doo_v1_ dor_v1_ shpat_ shpca_ shppa_ shpss_ sgp_ gsk_ ops_eyJ CLOJARS_ shippo_live_ shippo_test_ "
    "pplx- pul- p8e- xai- xkeysib- dp.pt. dt0c01. PMAK- NRAK- LTAI": "[A-Za-z0-9]{20}",
    "sk_live_ sk_test_ sk_prod_ rk_live_ rk_test_ rk_prod_ whsec_ sm_aat_ sm_pat_ sm_sat_ FLWSECK": "[A-Za-z0-9_-]{10}",
    "github_pat_ sk- nvapi- glpat- gldt- glft- glrt- glptt- gloas- glsoat- glcbt- glimt- glffct- glagent- GR1348941 "
    "xoxa- xoxb- xoxe- xoxo- xoxp- xoxr- xoxs- xapp- sq0atp- sq0csp- wandb_v1_": "[A-Za-z0-9_-]{16}",
    "AIza ya29. GOCSPX- hvs. hvb. sha256~ pscale_tkn_ pscale_pw_ pscale_oauth_ duffel_live_ duffel_test_ fio-u- fo1_ "
    "HRKU- tk-us- s-s4t2 pypi-AgE AGE-SECRET-KEY- bedrock-api-key- eyJrIjoi ZXlKaGJHY2lPaU": "[A-Za-z0-9_-]{28}",
    "dapi ico-": "[A-Za-z0-9]{32}",
    "AKCp cmVmd EZAK EZTK fm2_ fm1a_ fm1r_": "[A-Za-z0-9+/]{50}",
}
_MARKED_TOKEN = _any(
    *(f"{_any(*prefixes.replace('.', '[.]').split())}{rest}" for prefixes, rest in _PREFIXES.items()),
    r"SG\.[A-Za-z0-9_-]{22}\.",
    r"[A-Za-z0-9]{14}\.atlasv1\.",
    r"[A-Za-z0-9_~.]{3}[0-9]Q~[A-Za-z0-9_~.-]{30}",  # Azure
    r"[0-9a-f]{32}-us[0-9]",  # Mailchimp
)
_PEM_BEGIN, _PEM_END = (rf"-{{4,5}} ?{word}[ A-Z0-9]* PRIVATE KEY(?: BLOCK)? ?-{{4,5}}" for word in ("BEGIN", "END"))

SECRET = either(
    _between(_PEM_BEGIN, r"(?:\\+[nr]|[ ]|Proc-Type: [^ \\]+|DEK-Info: [^ \\]+)*[A-Za-z0-9+/]{40}[A-Za-z0-9+/=\\ ]*"),
    _between(r"(?i:bearer )", r"[!#-&(-~]{6,}"),
    _between(rf"(?i:authorization{_ASSIGN}b?{_QUOTE}?(?:basic|token|apikey|negotiate) )", r"[!#-&(-~]{6,}"),
    _between(rf"(?i:cookie){_QUOTE}?: {_QUOTE}?", r"""[A-Za-z0-9_.-]+=[^'"]+"""),
    _between(rf"{_any(_PASSWORD, _KEY)}{_ASSIGN}", _VALUE),
    # These names are mostly not those of secrets, so the value has to look like one.
    _between(rf"(?i:key|auth|_pat|_session|_pass){_ASSIGN}{_QUOTE}?", _LONG_VALUE),
    _between(rf"{_FLAG}(?: +|=|', )", _VALUE),
    _between(r"(?:setenv|configure set) [A-Za-z_]*(?i:token|key|secret|password) +", _VALUE),
    _between(r"(?i:<[a-z]*(?:password|secret|token|apikey)>)", "[^<]+", "</"),
    _between(r'Password" value=', _VALUE),
    _between(r"(?:machine [^ ]+ login [^ ]+|^[ \t]+login [^ ]+) password ", "[^ ]+"),  # .netrc
    _between(r"""curl(?:[ '].*?)?[ '](?:-[sSfLkv]*[uU]|--(?:proxy-)?user)(?:', |[ =])?['"]?[^ :]*:""", r"""[^ '"]+"""),
    _between(
        r"(?:(?:docker|podman|skopeo|apptainer|singularity|oras|helm)[a-z ]* login(?: .*?)?|sshpass) -p ?", _VALUE
    ),
    _between(r"(?:mysql|mysqldump|mariadb)(?: .*?)? -p", "[^ ]+"),
    _between(r"(?:wandb|vault) login(?: --[^ ]+)* ", r"[A-Za-z0-9][A-Za-z0-9_.-]{19,}"),
    _between(r"\+ echo ", _VALUE, r" \| .*--password-stdin"),
    _between("https?://", rf"[A-Za-z0-9_-]{{20,}}(?::[^ /{GUARD}]*)?", "@"),
    _between(r"""://[^ /:'"]*:""", rf"""[^ /'"{GUARD}]+|[A-Za-z][^ '"@{GUARD}]+""", "@"),
    _between(r"[?&](?:amp;)?(?i:(?:x-[a-z]+-)?signature|sig|key|auth|awsaccesskeyid)=", r"""[^ &'")]+"""),
    _between(
        r"hooks\.slack\.com/[a-z]+/|discord(?:app)?\.com/api/webhooks/|webhook\.office\.com/|api\.telegram\.org/bot",
        r"[A-Za-z0-9/@:_-]{20,}",
    ),
    _between(_EDGE, rf"{_MARKED_TOKEN}(?:[A-Za-z0-9+/=_-]|\.[A-Za-z0-9_-])*"),
    _between(_EDGE, r"(?:AKIA|ASIA|ABIA)[0-9A-Z]{16}", r"$|[^A-Za-z0-9]"),
    pp.Regex(r"eyJ[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]*"),  # a JSON web token
)

# Every secret has one of these, in any letter case. Most lines have none, and are spared the patterns.
HINTS = [
    *("pass", "pwd", "secret", "cred", "token", "jwt", "key", "auth", "bearer ", "cookie", "_pat", "_session", "://"),
    *("curl", " login", "mysql", "mariadb", "hooks", "webhook", "telegram", "akia", "asia", "abia", "eyj"),
    *("sg.", ".atlasv1.", "q~", "-us"),
    *(prefix.lower() for prefixes in _PREFIXES for prefix in prefixes.split()),
]

_NO_SECRET = _any(
    r"(?i:none|null|nil|true|false|\*+|<[^>]*>|\((?:null|none)\))",
    r"\$\{?[A-Z_]+\}?|\{[a-z_.]*\}",
    r"""(?:~|\.\.?|\$\{?[A-Z_]+\}?|/[a-z][a-z0-9_.-]+)/[^ '"]*""",
)
_TOO_SHORT = r"""(?:[0-9.]{1,7}|[^ '"\[=>]{1,3})"""
_SOURCE_CODE = r"(?:self|args|cfg|config|os|settings)\.|[a-z_.]+[(\[]|(?:[a-z]+_)*(?:token|key|password)[,)]|str[ ,)]"
_MESSAGE_OPENER = (
    "(?i:no|not|is|was|or|and|to|for|must|option|flag|argument|expected|required|missing|invalid|incorrect|cannot"
    "|permission|command|unbound|parameter|authentication)"
)
_WORD_OF_A_MODEL = (
    r"(?i:(?:[be]os|pad|unk|sep|cls|mask|eot|eod|stop|start|end|image|video|audio|special|next|last|first|per|output"
    r"|unexpected|page|continuation)[ _/]?token|/token|[0-9] token)"
)

ORDINARY = either(
    *(
        pp.Regex(lead)("lead") + pp.Regex(trail)("trail")
        for lead, trail in (
            (_WORD_OF_A_MODEL, _ASSIGN),
            (
                r"(?i:(?:public|pub|host|kernel|cache|sort|primary|hash|object|s3|partition|job)[_ -]?key)",
                _ASSIGN,
            ),
            (rf"(?:{_EDGE}(?:OLD)?PWD|{_EDGE}pwd)", rf"{_ASSIGN}{_QUOTE}?/"),
            ("(?i:token|_key)|PASS", rf"{_ASSIGN}(?:{_TOO_SHORT}(?:$|[ ,;&)}}\]])|{_QUOTE}{_TOO_SHORT}{_QUOTE})"),
            ("^ *PASS", ": "),  # a test's verdict
            (_KEY, rf"{_QUOTE}?: +[A-Za-z][a-z]{{0,11}} [a-z]+(?:$|[ .,])"),  # a sentence
            (_any(_PASSWORD, _KEY), rf"{_ASSIGN}(?:{_QUOTE}?{_NO_SECRET}{_END}|{_SOURCE_CODE}|{_MESSAGE_OPENER} )"),
            (_any(_PASSWORD, _KEY), r"=(?: +(?:-|[A-Za-z_]+=)|\[\])"),  # empty
            (_FLAG, rf"(?: +|=|', ){_QUOTE}?(?:-|[A-Z_]+\]|\[[A-Z-]|{_NO_SECRET}{_END}|{_MESSAGE_OPENER}{_END})"),
            ("(?i:bearer)", r" (?:[a-z]{1,14} [a-z]|\$|\{|<)"),
            (r"(?:docker|oras|library)://[^ @]+", "@sha256:"),
            (r"://[^ /:]*:", r"\*+@"),
        )
    )
)

# A private key over several lines.
KEY_MARK = "PRIVATE KEY"
KEY_BEGIN, KEY_END = pp.Regex(_PEM_BEGIN + r"""(?:\\n)?['",]*$"""), pp.Regex(_PEM_END)
KEY_LINE = _between(r"""^|[ \t'"]""", r"[A-Za-z0-9+/]{60,}=*", r"""(?:\\n)?['",]*$""")
KEY_LAST_LINE = _between(r"""^|[ \t'"]""", r"[A-Za-z0-9+/=]+", r"""(?:\\n)?['",]*$""")

# Everything from the label to the end of the line.
USER_TEXT = pp.Regex(
    r"(?:Received request|Generated response) [^ :]+:?"
    r"|(?:[Pp]rompts?|Generated text|input_value)(?:: |=)[\['\x22{]"
    r"|['\x22](?:prompts?|messages|content|input|text|response|answer|completion)\\?['\x22]: "
    r"|^(?:Prompt|PROMPT|Answer|ANSWER|Response|Question|Generated text|Completion): "
    r"|prompt_token_ids(?:: |=)"
)("lead") + pp.Regex(r".*")
