"""Licence servers."""

from grammars.meaning import Cause, Owner
from grammars.pieces import either
from grammars.signature import Signature

SIGNATURES = [
    Signature(
        "licence_unavailable",
        either(
            *("License checkout failed", "License Manager Error", "Licensed number of users already reached"),
            *("Cannot connect to license server", "FlexNet Licensing error", "FLEXlm error", "No such feature exists"),
            *("License server machine is down", "No Gurobi license found", "Failed to check out license"),
        ),
        cause=Cause.ENVIRONMENT,
        owner=Owner.UNKNOWN,
        summary="The program could not get a software licence: {message}",
        advice="Request it with --licenses if the site counts them; otherwise check the licence server with lmstat.",
        examples=["License checkout failed."],
        misses=["License checked out."],
    ),
]
