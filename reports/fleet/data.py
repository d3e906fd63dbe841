"""What a report is made from."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from reports.explanation import Explanation

Row = dict[str, Any]


@dataclass(frozen=True)
class Source:
    """Where the commands that a report prints find its data."""

    database: str | None = None
    files: tuple[str, ...] = ()  # with the options to read them, if the database has yet to be made


@dataclass(frozen=True)
class Report:
    tables: dict[str, list[Row]]  # the first rows of each relation in queries/questions and queries/report
    totals: dict[str, int]  # how many rows each has in all
    scope: dict[str, str] = field(default_factory=dict)  # the filters other than time, by the option's name
    title: str | None = None  # such as the week's name
    with_cancelled: bool = False
    is_anonymous: bool = False
    explanations: dict[str, Explanation] = field(default_factory=dict)  # of some listed jobs, by job_key
    source: Source | None = Source()  # None where no command could find the data

    @property
    def headline(self) -> Row:
        return self.tables["headline"][0]

    @property
    def is_personal(self) -> bool:
        """It is for a user or a group, who can mend their jobs but not the cluster."""
        return "user" in self.scope or "account" in self.scope

    @property
    def is_queue(self) -> bool:
        """Jobs wait and none has run to an end, as in the output of squeue."""
        return bool(self.tables["queue"]) and not self.headline["ended_runs"]

    @cached_property
    def listed_ids(self) -> set[str]:
        return {row["job_id"] for row in self.tables["listed_jobs"]}

    def advice(self, cause: str) -> str:
        return next((row["advice"] or "" for row in self.tables["causes"] if row["cause"] == cause), "")
