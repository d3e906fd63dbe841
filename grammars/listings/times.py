"""Times as Slurm, `date` and spreadsheets spell them.

2025-03-04T10:15:02   1741083302   04.03.2025 10:15   3/4/25 10:15 AM   Tue Mar  4 10:15:02 2025   Ystday 10:15
"""

import pyparsing as pp

from grammars.listings.form import Form
from grammars.pieces import either

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")

_SMALL = pp.Regex(r"[0-9]{1,2}")
_YEAR = pp.Regex(r"[0-9]{4}")("year")
_ANY_YEAR = pp.Regex(r"[0-9]{4}|[0-9]{2}")("year")
_MONTH = pp.Regex(f"(?i:{'|'.join(MONTHS)})[a-z]*")("month")
_WEEKDAY = pp.Regex(f"(?i:{'|'.join(WEEKDAYS)})[a-z]*")
_MARK = pp.Regex(r"[-/.]")
_GAP = pp.Regex(r",? +|[T_-]")
_CLOCK = (
    _SMALL("hour")
    + ":"
    + _SMALL("minute")
    + pp.Opt(":" + _SMALL("second") + pp.Opt(pp.Regex(r"[.,][0-9]+")))
    + pp.Opt(pp.Regex(r" ?[AaPp][Mm]")("half"))
    + pp.Opt(either(pp.Regex(r" ?(?:Z|UTC|GMT|[+-][0-9]{2}:?[0-9]{2})")("offset"), pp.Regex(r" [A-Z]{3,4}")))
)
_NAMED_DATE = pp.Opt(_WEEKDAY + _GAP) + either(_MONTH + _GAP + _SMALL("day"), _SMALL("day") + _GAP + _MONTH)

EPOCH = Form(pp.Regex(r"[0-9]{9,10}"))
TIME = Form(
    either(
        _YEAR + _MARK + _SMALL("month") + _MARK + _SMALL("day") + pp.Opt(_GAP + _CLOCK),
        _SMALL("first") + _MARK("mark") + _SMALL("next") + _MARK + _ANY_YEAR + pp.Opt(_GAP + _CLOCK),
        _NAMED_DATE + _GAP + _CLOCK + pp.Opt(" " + _YEAR),
        _NAMED_DATE + _GAP + _ANY_YEAR + pp.Opt(_GAP + _CLOCK),
        pp.Opt(either("Ystday", "Tomorr", _WEEKDAY)("relative") + " ") + _CLOCK,
        EPOCH.expression("epoch"),
        pp.Regex(r"[3-6][0-9]{4}[.,][0-9]+")("serial"),
    )
)
# What `date`, `squeue -l` and `sinfo -l` print above a listing, perhaps behind a short label.
DATE_LINE = Form(
    pp.Regex(r" *(?:[A-Za-z]{1,8}: )?")
    + pp.Regex(r"[A-Z][a-z]{2} [A-Z][a-z]{2} +[0-9]{1,2} [0-9:]{8}(?: [AP]M)?(?: [A-Z]{3,4})? [0-9]{4}")("time")
    + pp.Regex(r" *")
)
