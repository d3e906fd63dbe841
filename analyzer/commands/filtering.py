"""What `query`, `report` and `weekly` share: turning their options into filters."""

from typing import TYPE_CHECKING, Annotated, NamedTuple

from typer import Option

from analyzer.printing import warn

if TYPE_CHECKING:
    from analyzer.operations.questions import Filters
    from analyzer.store.engine import Connection

WithCancelled = Annotated[
    bool,
    Option("--with-cancelled", help="Count users' own cancellations as failures.", rich_help_panel="Filters"),
]
Anonymize = Annotated[
    bool, Option("--anonymize", help="Replace all names and leave out all text from logs, so that it can be posted.")
]

_COLUMNS = {"user": "user_name", "account": "account", "partition": "partition", "cluster": "cluster"}


class Asked(NamedTuple):
    """The options as typed."""

    since: str | None
    until: str | None
    user: str | None
    account: str | None
    partition: str | None
    cluster: str | None
    with_cancelled: bool

    def filters(self, db: "Connection", *, is_checked: bool = True) -> "Filters":
        """Warns of a name that no job has, since a typing mistake would otherwise look like no failures."""
        from analyzer.operations.questions import Filters
        from analyzer.periods import parse_time
        from analyzer.store.statements import cluster_timezone

        zone = cluster_timezone(db)
        since = None if self.since is None else parse_time(self.since, "--since", zone)
        until = None if self.until is None else parse_time(self.until, "--until", zone)
        for option, column in _COLUMNS.items():
            value, lookup = getattr(self, option), f"select 1 from jobs where ? in string_split({column}, ',') limit 1"
            if is_checked and value is not None and not db.execute(lookup, [value]).fetchall():
                warn(f"no stored job has {option} {value!r}")
        return Filters(since, until, self.user, self.account, self.partition, self.cluster, self.with_cancelled)
