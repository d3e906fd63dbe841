"""What stands in front of a message of Spur's.

2026-08-20T09:31:18.204113Z  WARN spurd::agent_server: ...
"""

import pyparsing as pp

from grammars.pieces import ISO_STAMP, SPACES, either

FRAME = (
    pp.Regex(ISO_STAMP)("stamp")
    + SPACES
    + either("TRACE", "DEBUG", "INFO", "WARN", "ERROR")("level")
    + " "
    + pp.Regex(r"spur[a-z_]*")("program")
    + pp.Regex(r"[a-z_:]*: ")
)
