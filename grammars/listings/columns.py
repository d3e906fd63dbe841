"""Look-ups made from the fields: by a column's name, a format code or a key."""

from grammars.listings import times, values
from grammars.listings.fields import FIELDS, Holds
from grammars.schedulers import SCHEDULERS

# By command: a column's name in lower case, its format codes, and its field.
_SPELLINGS = {
    command: [
        (name.lower(), codes, field.name)
        for field in FIELDS.values()
        for name, *codes in (spelling.split("%") for spelling in getattr(field, command).split())
    ]
    for command in ("sacct", "squeue", "sinfo", "sacctmgr")
}
# Names are in the order of the alphabet, in which sacct completes a shortened one.
COLUMNS = {
    **{command: {name: field for name, _, field in sorted(names)} for command, names in _SPELLINGS.items()},
    **{each.name: dict(sorted(each.own_columns.items())) for each in SCHEDULERS if each.own_columns},
}
FORMAT_CODES = {
    command: {code: name for name, codes, _ in names for code in codes} for command, names in _SPELLINGS.items()
}

_FORMS = {
    Holds.JOB_ID: values.JOB_ID,
    Holds.SHORT_ID: values.SHORT_ID,
    Holds.JOB_STATE: values.JOB_STATE,
    Holds.WORD_STATE: values.WORD_STATE,
    Holds.NODE_STATE: values.NODE_STATE,
    Holds.HOSTS: values.HOST_LIST,
    Holds.HOSTS_OR_REASON: values.HOSTS_OR_REASON,
    Holds.EXIT_STATUS: values.EXIT_STATUS,
    Holds.TIME: times.TIME,
    Holds.DURATION: values.DURATION,
    Holds.TIME_LIMIT: values.DURATION,
    Holds.COUNT: values.COUNT,
    Holds.SIZE: values.SIZE,
    Holds.MEMORY_REQUEST: values.SIZE,
    Holds.RESOURCES: values.RESOURCES,
}
# What a field's cell looks like when it is not blank. A field that is missing here may hold any text.
SHAPES = {field.name: _FORMS[field.holds] for field in FIELDS.values() if field.holds in _FORMS}

JOB_KEYS = {key: field.name for field in FIELDS.values() for key in field.keys.split()}
# Keys whose value is free text, with the keys that can come next on the same line.
KEYS_AFTER_TEXT = {
    "JobName": ("UserId", "HetJobIdSet", "PackJobIdSet"),
    "Name": ("JobState", "UserId"),
    "Command": ("WorkDir", "SubmitLine"),
    "SubmitLine": ("WorkDir",),
    "Comment": ("StdErr", "Power"),
}
