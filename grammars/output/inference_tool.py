"""The events of `llm-inference`: a JSON object with `event` and `hint`, on one line or several.

{"event": "model_rejected", "hint": "Choose another model."}
"""

import pyparsing as pp

from grammars.meaning import OutputRole
from grammars.pieces import END, START, either
from grammars.rule import Rule

_COLON = pp.Regex(r' ?: ?"')
_EVENT_NAME = pp.Regex(r"[A-Za-z0-9_.-]+")("detail")
_HINT_TEXT = pp.Regex(r'(?:[^"\\]|\\.)+')("hint")
_EVENT = '"event"' + _COLON + _EVENT_NAME + '"'
_HINT = '"hint"' + _COLON + _HINT_TEXT + '"'

RULES = [
    Rule(
        "tool_event",
        either(
            _EVENT + pp.Opt(pp.Regex(r'.*"hint" ?: ?"') + _HINT_TEXT),
            _HINT + pp.Regex(r'.*"event" ?: ?"') + _EVENT_NAME,
        ),
        [
            '{"event": "model_rejected", "gpus": 1, "hint": "See \\"model list\\"."}',
            '{"hint":"Wait.","event":"endpoint_not_running"}',
            '  "event": "slurm_submit_failed",',
        ],
        ['{"events": "many"}'],
        means=OutputRole.TOOL_EVENT,
    ),
    Rule(
        "tool_hint",
        START + pp.Regex(r"[ \t]*") + _HINT + pp.Opt(",") + END,
        ['  "hint": "Read out.txt."'],
        ["hint: use git pull"],
        means=OutputRole.TOOL_HINT,
    ),
]
