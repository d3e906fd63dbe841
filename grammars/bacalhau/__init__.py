"""Bacalhau's lists and messages."""

from grammars.scheduler import Scheduler, Source

BACALHAU = Scheduler(
    name="bacalhau",
    output_rules="grammars.bacalhau.messages:RULES",
    own_listing=Source("bacalhau", "record", trust=5),
    own_columns={
        "id": "short_id",
        "name": "name",
        "state": "word_state",
        "created": "created",
        "job": "comment",
        "published": "comment",
        "type": "other",
        "verified": "other",
    },
    has_short_ids=True,
)
