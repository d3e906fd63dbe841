"""Why a job ended as it did: `evidence` has the values, `notes` words them, and `render` lays them out."""

from reports.explanation import notes, render
from reports.explanation.evidence import Job
from reports.explanation.model import Advice, Answer, TimelineEntry
from reports.explanation.screen import Screen
from reports.explanation.timeline import timeline

__all__ = ["Advice", "Explanation", "TimelineEntry", "explain"]


class Explanation(Answer):
    """An answer that prints as `swhy explain` does."""

    def __str__(self) -> str:
        return render.as_text(self, Screen())


def explain(job: Job) -> Explanation:
    row = {**job.row, "has_own_advice": job.has_own_advice, "lead": notes.lead(job)}
    advice = [*notes.what_to_do(job), *notes.what_to_compare(job)]
    return Explanation(row, notes.why(job), advice, notes.also_found(job), timeline(job))
