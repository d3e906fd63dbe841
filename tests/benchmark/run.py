"""`make benchmark`: the figures of docs/performance.md. Name some parts to run only those.

startup  explain on one small output file, against importing the libraries (CPU time)
recent   `swhy` alone over an array of 2,000 tasks, against that explain (CPU time; at most 4 times)
race     200,000 jobs beside lnav, and that every job has its right cause
scale    2,000,000 jobs against 200,000 (about 4 GB of disk)
day      one more day on a year of a million jobs
publish  2,000 users with 200,000 jobs against their ingest, and again with nothing changed
daily    the file's size after 32 daily loads of 500 jobs, against one load of the same rows (at most 1.5 times)
outputs  50,000 small output files
large    one output of 2 GiB, and one results file of a million requests
patterns the planted bad node, outage and repeat, in ten histories with them and ten without
"""

import json
import os
import runpy
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from datetime import date, datetime, timedelta
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
from race import measure

import analyzer

HERE = Path(__file__).parent


def history(folder, *options):
    subprocess.run([sys.executable, HERE / "make_cluster.py", folder, *map(str, options)], check=True)
    return folder / "input"


def wrong_causes(db, folder):
    query = "select count(*) from jobs full join read_csv(?, all_varchar = true) as known using (job_id) "
    with duckdb.connect(db, read_only=True) as connection:
        query += "where jobs.cause is distinct from known.cause"
        return connection.execute(query, [str(folder / "causes.csv")]).fetchone()[0]


def cpu_seconds(*command, **environment):
    before = os.times()
    measure(*command, **environment)
    return sum(os.times()[2:4]) - sum(before[2:4])


def one_file(scratch):
    """The command that explains one small file, and its environment."""
    frames = "".join(f'  File "train.py", line {line}, in step\n    loss = model(batch)\n' for line in range(1, 6))
    error = "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB."
    (output := scratch / "slurm-1.out").write_text(f"epoch 1\nTraceback (most recent call last):\n{frames}{error}\n")
    # Python may keep bytecode, as it does for an installed package.
    environment = {"XDG_CACHE_HOME": str(scratch / "cache"), "PYTHONDONTWRITEBYTECODE": ""}
    return ("swhy", "explain", output), environment


def startup(scratch, runs=9):
    """Runs alternate, and the ratio is the median of each run's to the one beside it."""
    explain, environment = one_file(scratch)
    imports = (sys.executable, "-c", "import duckdb, polars, pyparsing, typer")
    first = cpu_seconds(*explain, **environment)
    pairs = [(cpu_seconds(*explain, **environment), cpu_seconds(*imports)) for _ in range(runs)]
    return {
        "with_no_cache": first,
        "explain": statistics.median(ours for ours, _ in pairs),
        "imports": statistics.median(floor for _, floor in pairs),
        "ratio": statistics.median(ours / floor for ours, floor in pairs),
    }


def recent(scratch, runs=5):
    """The time of the stand-in for Slurm is included."""
    explain, environment = one_file(scratch)
    slurm = runpy.run_path(str(HERE.parent / "stand_in_slurm.py"))["StandInSlurm"](scratch)
    slurm.add_sweep()
    environment |= slurm.save().environment
    _, *pairs = [(cpu_seconds("swhy", **environment), cpu_seconds(*explain, **environment)) for _ in range(runs + 1)]
    ratio = statistics.median(scan / one for scan, one in pairs)
    return {"recent": statistics.median(scan for scan, _ in pairs), "ratio": ratio, "is_within_target": ratio <= 4}


def race(scratch):
    inputs = history(scratch)
    measure("swhy", "ingest", inputs, "--db", scratch / "db")
    times = subprocess.run([sys.executable, HERE / "race.py", scratch, "--json"], check=True, capture_output=True)
    return json.loads(times.stdout) | {"wrong_causes": wrong_causes(scratch / "db", scratch)}


def scale(scratch):
    figures = {}
    for jobs, days in ((200_000, 56), (2_000_000, 560)):
        folder, db = scratch / str(jobs), scratch / f"{jobs}.duckdb"
        seconds, megabytes = measure("swhy", "ingest", history(folder, "--jobs", jobs, "--days", days), "--db", db)
        explain = min(measure("swhy", "explain", "1000500", "--db", db)[0] for _ in range(3))
        figures[jobs] = {"ingest": seconds, "peak_mb": megabytes, "explain": explain, "wrong": wrong_causes(db, folder)}
    return figures


def day(scratch):
    """The logs grow by their last day, and a second dump brings the jobs submitted on it."""
    inputs, db, last_day = history(scratch, "--jobs", 1_000_000, "--days", 365), scratch / "db", "2027-01-04"
    held_back = {}
    for path in [path for path in inputs.rglob("*") if path.is_file()]:
        text = path.read_text()
        if path.name == "sacct.txt":
            cut = text.rfind("\n", 0, text.index(f"|0:0|{last_day}")) + 1
            held_back[path.with_name("sacct-new.txt")] = text[: text.index("\n") + 1] + text[cut:]
        else:
            cut = text.find(f"\n[{last_day}") + 1 or len(text)
            held_back[path] = text[cut:]
        path.write_text(text[:cut])
    first, _ = measure("swhy", "ingest", inputs, "--db", db)
    for path, text in held_back.items():
        with path.open("a") as file:
            file.write(text)
    added, _ = measure("swhy", "ingest", inputs, "--db", db)
    return {"first_load": first, "one_day": added, "share": added / first, "wrong_causes": wrong_causes(db, scratch)}


def publish(scratch):
    """In wall time and in CPU time, since an ingest uses more cores."""
    db = ("--db", scratch / "db")
    again = ("publish", "--out", scratch / "published", *db)
    commands = {"ingest": ("ingest", history(scratch, "--users", 2000), *db), "first": again, "unchanged": again}
    figures = {}
    for name, command in commands.items():
        before = sum(os.times()[2:4])
        seconds, megabytes = measure("swhy", *command)
        figures[name] = {"seconds": seconds, "cpu_seconds": sum(os.times()[2:4]) - before, "peak_mb": megabytes}
    return figures


def daily(scratch, days=32):
    """Each day the logs grow, and a new dump brings the jobs submitted on it."""
    inputs, live, db = history(scratch, "--jobs", 500 * days, "--days", days), scratch / "live", scratch / "db"
    header, *rows = (inputs / "sacct.txt").read_text().splitlines(keepends=True)
    submit, parts = header.split("|").index("Submit"), defaultdict(lambda: defaultdict(list))
    last = (date(2026, 1, 5) + timedelta(days - 1)).isoformat()
    for row in rows:
        day = min(row.split("|")[submit][:10], last)
        parts[day].setdefault(live / f"sacct-{day}.txt", [header]).append(row)
    for log in inputs.rglob("*.log"):
        for line in log.read_text().splitlines(keepends=True):
            parts[min(line[1:11], last)][live / log.relative_to(inputs)].append(line)
    sizes, seconds = [], []
    for day in sorted(parts):
        for path, lines in parts[day].items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("a") as file:
                file.writelines(lines)
        before = time.process_time()
        analyzer.ingest(live, db)
        seconds.append(time.process_time() - before)
        sizes.append(db.stat().st_size / 2**20)
    analyzer.ingest(live, once := scratch / "once")
    single = once.stat().st_size / 2**20
    figures = {"largest_mb": max(sizes), "single_mb": single, "cpu_seconds_a_load": statistics.mean(seconds)}
    return figures | {"is_within_target": max(sizes) <= 1.5 * single, "wrong_causes": wrong_causes(db, scratch)}


def outputs(scratch, count=50_000):
    endings = ["done\n", "done\n", "done\n", "Traceback (most recent call last):\nKeyError: 'lr'\n", "MemoryError\n"]
    for job in range(count):
        folder = scratch / "jobs" / f"user{job % 100}"
        folder.mkdir(parents=True, exist_ok=True)
        steps = "".join(f"step {step} loss 0.{job + step}\n" for step in range(12))
        (folder / f"slurm-{100_000 + job}.out").write_text(steps + endings[job % len(endings)])
    cat, _ = measure("find", scratch / "jobs", "-type", "f", "-exec", "cat", "{}", "+")
    seconds, megabytes = measure("swhy", "ingest", scratch / "jobs", "--db", scratch / "db")
    return {"seconds": seconds, "files_a_second": count / seconds, "cat_seconds": cat, "peak_mb": megabytes}


def large(scratch):
    served = 'INFO:     127.0.0.1:4711 - "POST /v1/chat/completions HTTP/1.1" 200 OK\n'
    with (scratch / "slurm-1.out").open("w") as file:
        while (n := file.tell()) < 2 << 30:
            for request in range(n, n + 1000):
                file.write(
                    f"INFO 07-30 17:33:51 [logger.py:41] Received request c-{request}: prompt: '{'word ' * 40}'\n"
                )
                file.write(f"INFO 07-30 17:33:51 [async_llm.py:270] Added request c-{request}.\n{served}")
    with (scratch / "results.jsonl").open("w") as file:
        for request in range(1_000_000):
            print(json.dumps({"id": f"r{request}", "http_code": 200, "response": "word " * 65}), file=file)
    return {
        name: measure("swhy", "ingest", scratch / name, "--db", scratch / f"{name}.duckdb")
        for name in ("slurm-1.out", "results.jsonl")
    }


def patterns(scratch, seeds=range(1, 11)):
    exact = alarms = 0
    for seed, calm in product(seeds, ((), ("--calm",))):
        folder = scratch / f"{seed}{len(calm)}"
        inputs = history(folder, "--jobs", 40_000, "--days", 14, "--nodes", 50, "--seed", seed, *calm)
        analyzer.ingest(inputs, db := folder / "db")
        nodes, bursts, repeats = (analyzer.query(name, db) for name in ("suspect-nodes", "bursts", "repeat-failures"))
        if calm:
            alarms += len(nodes) + len(bursts)
            continue
        planted = json.loads((folder / "planted.json").read_text())
        start, end = map(datetime.fromisoformat, planted["outage"].values())
        exact += (
            list(nodes["node"]) == [planted["bad_node"]]
            and [burst["start_time"] <= end and burst["end_time"] >= start for burst in bursts.to_dicts()] == [True]
            and list(repeats["job_name"].head(1)) == [planted["repeat"]["name"]]
        )
    return {"seeds": len(seeds), "found_exactly": exact, "alarms_when_calm": alarms}


if __name__ == "__main__":
    parts = {
        part.__name__: part for part in (startup, recent, race, scale, day, daily, publish, outputs, large, patterns)
    }
    for name in sys.argv[1:] or parts:
        # A process of its own, since a command's peak memory starts from its parent's.
        with TemporaryDirectory(prefix="swhy-benchmark-") as folder, ProcessPoolExecutor(1) as pool:
            figures = pool.submit(parts[name], Path(folder)).result()
        print(name, json.loads(json.dumps(figures), parse_float=lambda text: round(float(text), 2)), flush=True)
