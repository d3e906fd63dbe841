"""The limits, node sizes and maintenance that a waiting job is up against."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from reports.explanation.evidence import Job, Row
from reports.explanation.spelling import MIB

# `cpu=4(3)`, `2(2)` or `10`. N stands for no cap.
_CAP = re.compile(r"(?:^|,)(?:([^=,]+)=)?([0-9]+)(?:\(([0-9.]+)\))?(?=,|$)")
_TIME = re.compile(r"(?:([0-9]+)-)?([0-9]+):([0-9]+):[0-9]+")
_GPUS = re.compile(r"(?:^|,)gpu(?::[^:,(]+)?:([0-9]+)(?=[,(]|$)")
_RESOURCE_IN_REASON = re.compile("cpu|mem|node|gres|billing|license")
_DAYS_BETWEEN = {"HOURLY": 1 / 24, "DAILY": 1, "WEEKDAY": 3, "WEEKEND": 6, "WEEKLY": 7}


class Reason(Row):
    select = "reasons"
    outlook: str
    caps: list[str] | None
    meaning: str
    advice: str | None
    command: str | None


class Setting(Row):
    select = "queue_settings"
    line_no: int
    scope: str
    name: str
    key: str
    value: str
    is_for_one: bool  # it counts for one user, or one account of a QOS
    seen_time: datetime
    hosts: list[str] | None


class RunningJob(Row):
    select = "running_jobs"
    job_id: str
    job_name: str | None
    account: str | None
    partition: str | None
    qos: str | None
    cpus: int | None
    gpus: int | None
    gpu_type: str | None
    billing: float | None
    node_count: int | None
    memory_bytes: int | None
    limit_seconds: int | None
    latest_end: datetime | None


class Cap(NamedTuple):
    """Memory is in mebibytes and time in minutes."""

    setting: Setting
    resource: str  # one of Slurm's, such as cpu or gres/gpu, or else jobs or time
    most: float
    used: float | None  # None for a cap on one job
    asked: float | None

    @property
    def is_too_small(self) -> bool:
        return (self.asked or 0) > self.most

    @property
    def excess(self) -> float:
        return (self.used or 0) + (self.asked or 1) - self.most


class NodeSize(NamedTuple):
    nodes: int
    cpus: int
    memory_bytes: int
    gpus: int


class Maintenance(NamedTuple):
    start: datetime
    end: datetime
    seen: datetime
    longest_gap: timedelta | None  # where it repeats


def _settings(job: Job, scope: str) -> list[Setting]:
    return [each for each in job.rows(Setting) if each.scope == scope] if job.pending_reason else []


def cap(job: Job) -> Cap | None:
    """Of the caps that its reason can mean, the one that it overruns most."""
    known = job.first(Reason) if job.pending_reason else None
    if not (known and known.caps):
        return None
    named = _RESOURCE_IN_REASON.search((job.pending_reason or "").lower())
    settings = (each for each in job.rows(Setting) if f"{each.scope}.{each.key}" in known.caps)
    caps = [
        each
        for setting in settings
        for each in _caps(job, setting)
        if each.excess > 0 and (not named or each.resource.startswith(named[0]))
    ]
    return max(caps, key=lambda each: (each.is_too_small, each.excess / (each.most or 1)), default=None)


def _caps(job: Job, setting: Setting) -> Iterator[Cap]:
    key, minutes = setting.key, job.limit_seconds and job.limit_seconds / 60
    if time := _TIME.fullmatch(setting.value):
        days, hours, rest = (int(part or 0) for part in time.groups())
        yield Cap(setting, "time", (days * 24 + hours) * 60 + rest, None, minutes)
    for resource, most, used in _CAP.findall(setting.value):
        resource = resource or ("jobs" if "Jobs" in key else "node" if key == "MaxNodes" else "time")
        asked = minutes if resource == "time" else share(job, resource)
        if "Mins" in key:
            asked = asked and minutes and asked * minutes
        elif key.endswith("PN"):
            asked = asked and asked / (job.node_count or 1)
        yield Cap(setting, resource, float(most), float(used) if used else None, asked)


def share(job: Job | RunningJob, resource: str) -> float | None:
    """How much of the resource the job takes."""
    shares = {
        "jobs": 1,
        "cpu": job.cpus,
        "node": job.node_count,
        "mem": job.memory_bytes and job.memory_bytes * (job.node_count or 1) / MIB,
        "billing": job.billing,
        "gres/gpu": job.gpus,
        f"gres/gpu:{job.gpu_type}": job.gpus,
    }
    return shares.get(resource)


def holders(job: Job, limit: Cap) -> list[RunningJob]:
    """The running jobs of its user that count towards the cap, those that must end soonest first."""
    setting = limit.setting

    def counts(other: RunningJob) -> bool:
        if setting.scope == "association" or setting.key.endswith("PA"):
            if other.account != job.account:
                return False
            if setting.scope == "association":
                return True
        return other.qos == job.qos if setting.name == job.qos else other.partition in (job.partition or "").split(",")

    is_held_by_running = limit.used and "TRESMins" not in setting.key and limit.resource != "time"
    others = job.rows(RunningJob) if is_held_by_running else []
    return [other for other in others if counts(other) and share(other, limit.resource)]


def node_sizes(job: Job) -> list[NodeSize]:
    """Of all its partitions, or none if one of them was not shown."""
    records: dict[tuple[str, int], dict[str, str]] = {}
    for setting in _settings(job, "node_size"):
        records.setdefault((setting.name, setting.line_no), {})[setting.key] = setting.value
    figures = [[record.get(f"Node{key}", "") for key in ("Count", "CPUs", "Memory")] for record in records.values()]
    is_whole = {name for name, _ in records} == set((job.partition or "").split(","))
    if not (is_whole and all(figure.isdecimal() for row in figures for figure in row)):
        return []
    gpus = (sum(map(int, _GPUS.findall(record.get("NodeGres", "")))) for record in records.values())
    return [
        NodeSize(int(nodes), int(cpus), int(memory) * MIB, each)
        for (nodes, cpus, memory), each in zip(figures, gpus, strict=True)
    ]


def maintenance(job: Job) -> Maintenance | None:
    """The next one that takes all the nodes of its partition, or else the next one."""
    records: dict[str, dict[str, Setting]] = {}
    for setting in _settings(job, "reservation"):
        records.setdefault(setting.name, {})[setting.key] = setting
    own = {host for setting in _settings(job, "partition") for host in setting.hosts or []}
    found = []
    for record in (each for each in records.values() if each.keys() >= {"StartTime", "EndTime", "Flags", "Nodes"}):
        flags, hosts, seen = (
            record["Flags"].value.split(","),
            set(record["Nodes"].hosts or []),
            record["Flags"].seen_time,
        )
        try:
            start, end = (datetime.strptime(record[key].value, "%Y-%m-%dT%H:%M:%S") for key in ("StartTime", "EndTime"))
        except ValueError:
            continue
        if "MAINT" in flags and end > seen and (not own or own & hosts):
            is_total = "ALL_NODES" in flags or (bool(own) and own <= hosts)
            periods = [timedelta(days=_DAYS_BETWEEN[flag]) for flag in flags if flag in _DAYS_BETWEEN and is_total]
            found.append((not is_total, Maintenance(start, end, seen, periods[0] - (end - start) if periods else None)))
    return min(found, key=lambda each: (each[0], each[1].start))[1] if found else None
