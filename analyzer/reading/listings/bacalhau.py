"""Bacalhau's `describe` as JSON or YAML, in the four shapes that it has had, and the records of a described job."""

from dataclasses import dataclass, field
from typing import Any

from analyzer.reading.listings.blocks import Record
from analyzer.reading.listings.json_values import dig, number_at, objects_at, text_at
from grammars.listings import documents

_BIDDING = ("New", "AskForBid", "AskForBidAccepted", "AskForBidRejected", "BidRejected", "Bidding")
_ACTIVE = ("BidAccepted", "Waiting", "Running", "Publishing", "Verifying", "WaitingVerification", "ResultAccepted")
_FAILED = ("Error", "Failed")
_ENDED = (*_FAILED, "Completed", "CompletedPartially", "Cancelled", "Stopped")
_FIRST_NUMBERS = ("New", "AskForBid", "AskForBidAccepted", "AskForBidRejected", "BidAccepted")
_NUMBERS_TO_1_4 = dict(enumerate((*_FIRST_NUMBERS, "BidRejected", "Completed", "Failed", "Cancelled"), 1))
_NUMBERS = dict(
    enumerate((*_FIRST_NUMBERS, "Running", "Publishing", "BidRejected", "Completed", "Failed", "Cancelled"), 1)
)


@dataclass
class Execution:
    state: str
    node: str | None = None
    messages: list[str | None] = field(default_factory=list)  # the most direct first
    output: str = ""
    exit_code: int | None = None
    start: str | None = None
    end: str | None = None

    @property
    def error(self) -> str | None:
        return next(
            (text for text in self.messages if text and not documents.ROUTINE_STATUS.fits(text.partition("\n")[0])),
            None,
        )

    @property
    def has_run(self) -> bool:
        """A bid that was turned down, or lost to another node, is no attempt."""
        if self.exit_code is not None or self.output:
            return True
        if self.state in _BIDDING or documents.LOSING_BID.regex.search(self.error or ""):
            return False
        return self.state != "Cancelled" or self.error is not None

    @property
    def has_failed(self) -> bool:
        return bool(self.exit_code or self.state in _FAILED or (self.error and self.state != "Completed"))


@dataclass
class Job:
    job_id: str
    state: str
    executions: list[Execution]  # oldest first
    name: str | None = None
    message: str | None = None
    submit: str | None = None
    end: str | None = None
    resources: dict[str, str | None] = field(default_factory=dict)


def described_records(job: Job) -> list[Record]:
    """One record an attempt. The last one carries the job's state."""
    attempts = [execution for execution in job.executions if execution.has_run]
    # Executions can run side by side, so the one that decided the job's fate need not be the newest.
    if job.state in _ENDED and job.state != "Completed":
        attempts.sort(key=lambda execution: execution.has_failed)
    elif job.state == "Completed":
        attempts.sort(key=lambda execution: (execution.state == "Completed", bool(execution.exit_code)))
    is_follow_on = attempts and job.state in _ENDED and documents.NO_NODE_LEFT.regex.search(job.message or "")
    message = None if is_follow_on else job.message
    shared = {"short_id": job.job_id, "name": job.name, "submit": job.submit, **job.resources}
    ending = {"word_state": job.state, "end": job.end if job.state in _ENDED else None}
    if not attempts:
        return [Record("bacalhau", "bacalhau", shared | ending | {"reason": _one_line(message)}, message or "")]
    records = []
    for number, execution in enumerate(attempts, 1):
        is_last = number == len(attempts)
        error = execution.error if execution.state != "Completed" else None
        # With an error and a code of 0, the container never ran.
        has_code = execution.exit_code is not None and (execution.exit_code > 0 or not (error or execution.exit_code))
        cells = shared | {
            "attempt": str(number),
            "word_state": job.state if is_last else execution.state,
            "nodes": execution.node,
            "exit": f"{execution.exit_code}:0" if has_code else None,
            "reason": _one_line(error or (message if is_last else None)),
            "start": execution.start,
            "end": None if is_last and job.state not in _ENDED else execution.end or ending["end"],
        }
        texts = dict.fromkeys(filter(None, (execution.output, error, message if is_last else None)))
        records.append(Record("bacalhau", "bacalhau", cells, "\n".join(text.rstrip("\n") for text in texts)))
    return records


def read_document(document: Any) -> Job | None:
    if job_id := text_at(document, "Job", "ID"):
        return _current_job(job_id, dig(document, "Job"), document) if dig(document, "Job", "State") else None
    if text_at(document, "ID") and text_at(document, "State", "StateType"):
        return _current_job(text_at(document, "ID") or "", document, {})
    job = dig(document, "Job") or document
    job_id = text_at(job, "Metadata", "ID") or text_at(job, "ID") or text_at(document, "State", "JobID")
    submit = text_at(job, "Metadata", "CreatedAt") or text_at(job, "CreatedAt")
    if job_id and (state := text_at(document, "State", "State")):
        executions = sorted(
            objects_at(document, "State", "Executions"), key=lambda item: text_at(item, "CreateTime") or ""
        )
        comments = [text_at(event, "Comment") for event in objects_at(document, "History") if dig(event, "JobState")]
        message = comments[-1] if comments and state in (*_FAILED, "Cancelled") else None
        end = text_at(document, "State", "UpdateTime")
        return Job(job_id, state, [_old_execution(item) for item in executions], None, message, submit, end)
    nodes = dig(job, "JobState", "Nodes") or dig(job, "Status", "JobState", "Nodes")
    if isinstance(nodes, dict):
        # People paste only the part that shows the failure.
        return _sharded_job(job_id or f"on-{short_node(str(next(iter(nodes), '')))}", submit, nodes)
    return _sharded_job(job_id, submit, {}) if job_id and dig(job, "Spec") else None


def _sharded_job(job_id: str, submit: str | None, nodes: dict[str, Any]) -> Job:
    """This shape gives no state for the job. It has failed when a shard has failed and completed nowhere."""
    shards = [
        (index, _old_execution(shard))
        for node in nodes.values()
        if isinstance(by_index := dig(node, "Shards"), dict)
        for index, shard in by_index.items()
    ]
    done = {index for index, execution in shards if execution.state in ("Completed", "Published")}
    rest = {execution.state for index, execution in shards if index not in done}
    if rest & set(_ACTIVE):
        state = "Running"
    elif "Error" in rest:
        state = "Error"
    else:
        state = "Completed" if done else "Cancelled" if rest == {"Cancelled"} else "New"
    return Job(job_id, state, [execution for _, execution in shards if execution.state != "Cancelled"], submit=submit)


def _old_execution(item: dict[str, Any]) -> Execution:
    state = text_at(item, "State") or "New"
    execution = _execution(item, "Completed" if state == "Published" else state, [text_at(item, "Status")])
    execution.start, execution.end = text_at(item, "CreateTime"), text_at(item, "UpdateTime")
    return execution


def _execution(item: dict[str, Any], state: str, messages: list[str | None]) -> Execution:
    run = dig(item, "RunOutput")
    streams = (text_at(run, name) for name in ("stdout", "stderr"))
    return Execution(
        state,
        short_node(text_at(item, "NodeID")),
        [text_at(run, "ErrorMsg") or text_at(run, "runnerError"), *messages],
        "\n".join(text.rstrip("\n") for text in streams if text),
        number_at(run, "ExitCode"),
    )


def _current_job(job_id: str, job: dict[str, Any], document: Any) -> Job:
    items = objects_at(document, "Executions", "Items") or objects_at(document, "Executions", "Executions")
    events = objects_at(document, "History", "Items") or objects_at(document, "History", "History")
    errors = {
        text_at(event, "ExecutionID"): text_at(event, "Event", "Message")
        for event in events
        if text_at(event, "Event", "Details", "IsError")
    }
    executions = []
    for item in sorted(items, key=lambda item: number_at(item, "CreateTime") or 0):
        messages = [text_at(item, "ComputeState", "Message"), errors.get(text_at(item, "ID") or "")]
        execution = _execution(item, "", [*messages, text_at(item, "DesiredState", "Message")])
        execution.state = _compute_state(item, execution, has_own_message=any(messages))
        execution.start, execution.end = _seconds(item, "CreateTime"), _seconds(item, "ModifyTime")
        executions.append(execution)
    task = next(iter(objects_at(job, "Tasks")), None)
    resources = {"limit": _limit(task), "gres": f"gpu:{text_at(task, 'Resources', 'GPU') or 0}"}
    state, message = (
        text_at(job, "State", "StateType") or "Pending",
        text_at(job, "State", "Message") or errors.get(None),
    )
    times = _seconds(job, "CreateTime"), _seconds(job, "ModifyTime")
    return Job(job_id, state, executions, text_at(job, "Name"), message, *times, resources)


def _compute_state(item: dict[str, Any], execution: Execution, *, has_own_message: bool) -> str:
    """Version 1.5 changed what 6 to 9 mean, and a dump names no version, so the rest of the execution decides."""
    number = number_at(item, "ComputeState", "StateType")
    if number is None:
        return text_at(item, "ComputeState", "StateType") or "New"
    has_result, is_stopped = execution.exit_code is not None, number_at(item, "DesiredState", "StateType") == 2
    is_old = {
        6: is_stopped and execution.error is None,
        7: has_result and is_stopped,
        8: has_result or has_own_message,
        9: not has_result,
    }.get(number, False)
    return (_NUMBERS_TO_1_4 if is_old else _NUMBERS).get(number, "New")


def short_node(node: str | None) -> str | None:
    """As Bacalhau's tables print it."""
    return node and node[: 10 if node.startswith("n-") else 8]


def _limit(task: Any) -> str | None:
    seconds = number_at(task, "Timeouts", "ExecutionTimeout") or number_at(task, "Timeouts", "TotalTimeout")
    # The default of some releases is the largest duration there is.
    return f"0:{seconds}" if seconds and 0 < seconds < 1 << 31 else None


def _seconds(item: Any, key: str) -> str | None:
    nanoseconds = number_at(item, key)
    return str(nanoseconds // 10**9) if nanoseconds else None


def _one_line(text: str | None) -> str | None:
    return text and " ".join(text.split())
