#!/usr/bin/env python3
"""Write a synthetic cluster's history in Slurm 24.11's wordings, with the answers beside it.

    make_cluster.py OUT --jobs 200000 --days 56 [--nodes 200] [--seed 1] [--calm]

OUT/input holds slurmctld.log, nodes/<node>/slurmd.log and sacct.txt. OUT/causes.csv holds each
job's cause. OUT/planted.json names the patterns that were planted (none with --calm):

  bad_node   a node on which a quarter of everybody's jobs die
  repeat     one user's always-failing job, pinned to a healthy node that must not be blamed
  outage     ten minutes in which most running jobs exit 1, whoever owns them

It is a workload for speed, scale and fleet analysis. It has no job output, requeues or
scheduling limits, and it says nothing about accuracy on real logs.
"""

import argparse
import json
import random
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache
from pathlib import Path

EPOCH = datetime(2026, 1, 5)  # a Monday; times below are seconds since then
DAY = 86_400
HEADER = (
    "JobID|JobIDRaw|JobName|User|UID|Account|Partition|State|ExitCode|DerivedExitCode|Submit|Start|End|"
    "Elapsed|Timelimit|NodeList|NNodes|AllocCPUS|ReqMem|MaxRSS|AllocTRES|Cluster"
)


@dataclass(frozen=True)
class Ending:
    cause: str
    weight: float
    state: str
    job_code: str  # sacct's ExitCode on the job row
    batch: str  # State|ExitCode on the batch row
    wait_status: int
    controller: str
    stepd: str = ""


def exited(cause: str, weight: float, code: int) -> Ending:
    state, shown = "FAILED" if code else "COMPLETED", f"{code % 128}:0"
    return Ending(
        cause, weight, state, shown, f"{state}|{shown}", code << 8, f"_job_complete: {{id}} WEXITSTATUS {code}"
    )


BANNER = "error: *** JOB {raw} ON {node} CANCELLED AT {at}"
OOM_LINE = "error: Detected 1 oom_kill event in StepId={raw}.batch. Some of the step tasks have been OOM Killed."
KILLED = "CANCELLED|0:15"
SUCCESS, EXIT_1, BUS_ERROR = exited("success", 0, 0), exited("app_error", 40, 1), exited("crash", 1, 135)
NODE_LOST = Ending("node_failure", 0, "NODE_FAIL", "1:0", "CANCELLED|", 0, "Killing {id} on failed node {node}")
FAILURES = [
    EXIT_1,
    BUS_ERROR,
    exited("app_error", 5, 255),
    exited("bad_command", 4, 127),
    exited("sigkill", 3, 137),
    exited("crash", 3, 139),
    Ending("oom", 10, "OUT_OF_MEMORY", "0:125", "OUT_OF_MEMORY|0:125", 137 << 8, "_job_complete: {id} OOM failure", OOM_LINE),
    Ending("timeout", 14, "TIMEOUT", "0:0", KILLED, 15, "Time limit exhausted for {id}", BANNER + " DUE TO TIME LIMIT ***"),
    Ending("cancelled", 20, "CANCELLED by {uid}", "0:0", KILLED, 15,
           "_slurm_rpc_kill_job: REQUEST_KILL_JOB JobId={shown} uid {uid}", BANNER + " ***"),
]  # fmt: skip
WEIGHTS = [ending.weight for ending in FAILURES]


@dataclass
class Job:
    raw: int
    shown: str
    name: str
    user: int
    nodes: list[str]
    cpus: int
    submit: float
    start: float
    end: float
    limit: int
    ending: Ending


@lru_cache(maxsize=4096)
def minute(index: int) -> str:
    return (EPOCH + timedelta(minutes=index)).strftime("%Y-%m-%dT%H:%M")


def clock(time: float) -> str:
    return f"{minute(int(time) // 60)}:{int(time) % 60:02}"


def duration(seconds: int) -> str:
    days, rest = divmod(seconds, DAY)
    return f"{f'{days}-' if days else ''}{rest // 3600:02}:{rest % 3600 // 60:02}:{rest % 60:02}"


def hostlist(nodes: list[str]) -> str:
    prefix = nodes[0].rstrip("0123456789")
    return nodes[0] if len(nodes) == 1 else f"{prefix}[{','.join(node[len(prefix) :] for node in nodes)}]"


class Cluster:
    def __init__(self, args: argparse.Namespace) -> None:
        self.random = rng = random.Random(args.seed)
        self.span = args.days * DAY
        self.calm = args.calm
        gpus = max(4, args.nodes // 5)
        self.pools = [
            [f"cn{i:03}" for i in range(1, args.nodes - gpus + 1)],
            [f"gpu{i:02}" for i in range(1, gpus + 1)],
        ]
        self.failure_rates = [rng.betavariate(1.5, 7) for _ in range(args.users or args.nodes)]
        self.bad_node, self.pinned_node = rng.sample(self.pools[0], 2)
        self.outage = rng.uniform(0.5, 0.95) * self.span
        self.down = {
            node: rng.uniform(0, self.span) for node in rng.sample([*self.pools[0], *self.pools[1]], args.nodes // 10)
        }
        self.logs: dict[str, list[tuple[float, str]]] = defaultdict(list)
        self.controller = self.logs["slurmctld.log"]
        for node, time in self.down.items():
            self.controller.append((time, f"error: Nodes {node} not responding, setting DOWN"))
            self.controller.append((time + 3590, f"Node {node} now responding"))
            self.controller.append((time + 3590, f"node_did_resp: node {node} returned to service"))

    def submission(self, first: int, submit: float) -> list[Job]:
        rng = self.random
        repeats = not self.calm and rng.random() < 0.004
        tasks = rng.randint(2, 20) if not repeats and rng.random() < 0.05 else 1
        user = 0 if repeats else int(len(self.failure_rates) * rng.random() ** 2)
        name = "fold_retry" if repeats else f"{rng.choice(['align', 'train', 'md', 'sweep', 'post'])}_{user % 7}"
        self.controller.append(
            (
                submit,
                f"_slurm_rpc_submit_batch_job: JobId={first} InitPrio={rng.randint(1, 99999)} usec={rng.randint(200, 4000)}",
            )
        )
        jobs = []
        for task in range(tasks):
            raw = first + (task + 1) % tasks  # the last task keeps the array's own id
            start = submit + 1 + rng.expovariate(1 / 300)
            pool = self.pools[user % 5 == 4]
            nodes = [self.pinned_node] if repeats else sorted(rng.sample(pool, rng.choice([1] * 12 + [2, 4])))
            for down in sorted(self.down[node] for node in nodes if node in self.down):
                if -2 <= start - down < 3600:
                    start = down + 3600
            limit = rng.choice([1, 2, 4, 12]) * 3600
            shown = f"{first}_{task}" if tasks > 1 else str(raw)
            cpus = rng.choice([1, 4, 16, 32]) * len(nodes)
            job = Job(
                raw,
                shown,
                name,
                user,
                nodes,
                cpus,
                submit,
                start,
                start + 2 + limit * rng.random() ** 3 * 0.95,
                limit,
                SUCCESS,
            )
            self.decide_ending(job, repeats)
            jobs.append(job)
        return jobs

    def decide_ending(self, job: Job, repeats: bool) -> None:
        rng = self.random
        if repeats:
            job.ending = EXIT_1
        elif not self.calm and self.bad_node in job.nodes and rng.random() < 0.25:
            job.ending = rng.choice([EXIT_1, BUS_ERROR])
        elif rng.random() < self.failure_rates[job.user]:
            (job.ending,) = rng.choices(FAILURES, WEIGHTS)
            if job.ending.cause == "timeout":
                job.end = job.start + job.limit + rng.uniform(0, 29)
        if not self.calm and job.start < self.outage < job.end - 600 and rng.random() < 0.8:
            job.ending, job.end = EXIT_1, self.outage + rng.uniform(1, 600)
        for node in job.nodes:
            if job.start < self.down.get(node, -1) < job.end:
                job.ending, job.end = NODE_LOST, self.down[node]

    def log(self, job: Job) -> None:
        rng, ending, raw, host = self.random, job.ending, job.raw, job.nodes[0]
        node = next(n for n in job.nodes if self.down.get(n) == job.end) if ending is NODE_LOST else host
        long_id = f"JobId={job.shown}({raw})" if "_" in job.shown else f"JobId={raw}"
        words = {
            "id": long_id,
            "raw": raw,
            "shown": job.shown,
            "node": node,
            "uid": 2000 + job.user,
            "at": clock(job.end),
        }
        where, partition = hostlist(job.nodes), partition_of(job)
        started = rng.choice([
            f"sched: Allocate {long_id} NodeList={where} #CPUs={job.cpus} Partition={partition}",
            f"sched/backfill: _start_job: Started {long_id} in {partition} on {where}",
        ])  # fmt: skip
        self.controller += [(job.start, started), (job.end, ending.controller.format(**words))]
        if ending.controller.startswith("_job_complete"):
            self.controller.append((job.end + 0.002, f"_job_complete: {long_id} done"))
        if rng.random() < 0.1:
            self.controller.append(
                (
                    job.submit,
                    f"error: slurm_receive_msg [192.0.2.{rng.randint(1, 250)}:{rng.randint(30000, 60000)}]: Zero Bytes were transmitted or received",
                )
            )

        slurmd, memory = self.logs[f"nodes/{host}/slurmd.log"], job.cpus * 2048
        slurmd.append((job.start + 0.1, f"Launching batch job {raw} for UID {2000 + job.user}"))
        slurmd.append(
            (
                job.start + 0.3,
                f"[{raw}.batch] task/cgroup: _memcg_initialize: job: alloc={memory}MB mem.limit={memory}MB memsw.limit={memory}MB job_swappiness=18446744073709551614",
            )
        )
        if ending is NODE_LOST:
            return
        if ending.stepd:
            slurmd.append((job.end, f"[{raw}.batch] {ending.stepd.format(**words)}"))
        status = ending.wait_status
        text = "Block device required" if status == 15 else f"Unknown error {status}"
        done = (
            f"stepd_cleanup: done with step (rc[{status:#x}]:{text}, cleanup_rc[0x0]:No error)"
            if status
            else "done with step"
        )
        slurmd += [(job.end + 0.02, f"[{raw}.batch] {done}"), (job.end + 0.04, f"[{raw}.extern] done with step")]

    def accounting(self, job: Job) -> str:
        ending, count = job.ending, len(job.nodes)
        uid, account, memory = 2000 + job.user, f"lab{job.user % 12:02}", job.cpus * 2
        gpus = f"gres/gpu={2 * count}," if partition_of(job) == "gpu" else ""
        tres = f"cpu={job.cpus},{gpus}mem={memory}G,node={count}"
        start, run = clock(job.start), f"{clock(job.start)}|{clock(job.end)}|{duration(int(job.end) - int(job.start))}"
        used = int(memory / count * 2**20 * (0.99 if ending.cause == "oom" else self.random.uniform(0.02, 0.8)))
        rows = [
            f"{job.shown}|{job.raw}|{job.name}|u{job.user:03}|{uid}|{account}|{partition_of(job)}|{ending.state.format(uid=uid)}|"
            f"{ending.job_code}|0:0|{clock(job.submit)}|{run}|{duration(job.limit)}|{hostlist(job.nodes)}|{count}|{job.cpus}|{memory}G||{tres}|synth"
        ]
        for step, result, rss in (("batch", ending.batch, used), ("extern", "COMPLETED|0:0", 256)):
            rows.append(
                f"{job.shown}.{step}|{job.raw}.{step}|{step}|||{account}||{result}||{start}|{run}||{job.nodes[0]}|1|{job.cpus // count}||{rss}K|{tres}|synth"
            )
        return "\n".join(rows) + "\n"

    def planted(self) -> dict:
        if self.calm:
            return {}
        return {
            "bad_node": self.bad_node,
            "repeat": {"user": "u000", "name": "fold_retry", "healthy_node": self.pinned_node},
            "outage": {"from": clock(self.outage), "to": clock(self.outage + 600)},
        }


def partition_of(job: Job) -> str:
    return "gpu" if job.nodes[0].startswith("gpu") else "normal"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("out", type=Path)
    for option, default in (("--jobs", 200_000), ("--days", 56), ("--nodes", 200), ("--seed", 1)):
        parser.add_argument(option, type=int, default=default)
    parser.add_argument("--users", type=int, help="else as many as nodes")
    parser.add_argument("--calm", action="store_true")
    args = parser.parse_args()

    cluster, inputs, made = Cluster(args), args.out / "input", 0
    inputs.mkdir(parents=True, exist_ok=True)
    with (inputs / "sacct.txt").open("w") as sacct, (args.out / "causes.csv").open("w") as causes:
        sacct.write(HEADER + "\n")
        causes.write("job_id,cause\n")
        while made < args.jobs:
            for job in cluster.submission(1_000_000 + made, cluster.span * made / args.jobs):
                cluster.log(job)
                sacct.write(cluster.accounting(job))
                causes.write(f"{job.shown},{job.ending.cause}\n")
                made += 1
    for name, lines in cluster.logs.items():
        path = inputs / name
        path.parent.mkdir(parents=True, exist_ok=True)
        lines.sort(key=lambda line: line[0])
        with path.open("w") as log:
            log.writelines(f"[{clock(time)}.{int(time % 1 * 1000):03}] {text}\n" for time, text in lines)
    (args.out / "planted.json").write_text(json.dumps(cluster.planted(), indent=1) + "\n")


if __name__ == "__main__":
    main()
