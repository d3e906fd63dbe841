"""What a report is made from."""

from dataclasses import dataclass, field
from typing import Any

from reports.explanation import Explanation

Row = dict[str, Any]


@dataclass(frozen=True)
class Report:
    tables: dict[str, list[Row]]  # the first rows of each relation in queries/questions and queries/report
    totals: dict[str, int]  # how many rows each has in all
    scope: dict[str, str] = field(default_factory=dict)  # the filters other than time, by the option's name
    title: str | None = None  # such as the week's name
    with_cancelled: bool = False
    is_anonymous: bool = False
    explanations: dict[str, Explanation] = field(default_factory=dict)  # of the listed jobs, by job_key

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

    def explain_command(self, job: Row) -> list[str]:
        """Another cluster may have a job with the same id."""
        cluster = ["--cluster", job["cluster"]] if self.headline["has_several_clusters"] else []
        return ["swhy", "explain", job["job_id"], *cluster]

    def advice(self, cause: str) -> str:
        return next((row["advice"] or "" for row in self.tables["causes"] if row["cause"] == cause), "")
