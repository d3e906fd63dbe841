"""An exit status as people quote it.

137    35072    0x8900    -9    9:0    ExitCode=0:125    WEXITSTATUS 137    WTERMSIG 53    status:35072    SIGKILL
"""

import pyparsing as pp

from grammars.pieces import either

_NUMBER = pp.Regex(r"-?[0-9]{1,10}")
_HEX = pp.Regex(r"0[xX][0-9a-fA-F]{1,8}")


def _label(words: str) -> pp.ParserElement:
    return pp.Regex(rf"(?i)(?:{words}) *[=:]?")


_EXIT_STATUS = either(
    pp.Opt(_label("(?:derived)?exitcode")) + _NUMBER("code") + ":" + _NUMBER("signal"),
    _label("WEXITSTATUS") + _NUMBER("code"),
    _label("WTERMSIG|RaisedSignal|signal") + _NUMBER("signal"),
    pp.Opt(_label("status")) + _HEX("status"),
    _label("status|job_rc|step_rc") + _NUMBER("status"),
    pp.Opt(_label("exit(?: ?code| status)?")) + _NUMBER("number"),
    pp.Regex(r"[A-Za-z]+[12]?")("signal_name"),
)


def parse_exit_status(text: str) -> dict[str, str] | None:
    """The fields that the text gives: code, signal, status (a raw wait status), number (any) or signal_name."""
    try:
        return _EXIT_STATUS.parse_string(text, parse_all=True).as_dict()
    except pp.ParseException:
        return None
