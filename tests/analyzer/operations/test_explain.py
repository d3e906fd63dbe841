"""Which jobs are explained, how an array is summarised, and what one job costs."""

import json
import re
from unittest import mock

import pytest

import analyzer
import queries
from analyzer.operations import opening
from analyzer.operations.explain import choose_jobs, explain_jobs
from analyzer.operations.ingest import ingest_paths
from analyzer.operations.summaries import summarise_array


def traceback(error):
    return f'Traceback (most recent call last):\n  File "run.py", line 3, in <module>\n    main()\n{error}\n'


def write_array(folder, job, errors):
    for task, error in enumerate(errors, 1):
        (folder / f"slurm-{job}_{task}.out").write_text(traceback(error))


def test_tasks_that_lack_different_packages_are_told_apart(swhy, tmp_path):
    packages = ["torch", "scipy", "numba"]
    write_array(tmp_path, 500, [f"ModuleNotFoundError: No module named '{name}'" for name in packages])
    answer = json.loads(swhy("explain", "500", ".", "--format", "json").stdout)
    assert (answer["job_id"], answer["causes"], len(answer["tasks"])) == ("500", {"environment": 3}, 3)
    for task, (name, group) in enumerate(zip(packages, answer["groups"], strict=True), 1):
        assert (group["cause"], group["count"], group["tasks"]) == ("environment", 1, str(task))
        assert name in group["summary"]
        assert group["advice"][0]["text"]
    text = swhy("explain", "500", ".").stdout
    assert "environment: 1 task (500_2)\n  The package scipy" in text
    assert "sbatch --array=2 SCRIPT\n" in text


# Errors of tasks 1, 2, ..., and the groups that they make.
ARRAYS = {
    "types": (["KeyError: 'lr'", "ZeroDivisionError: division by zero", "KeyError: 'lr'"], ["1,3", "2"]),
    "dotted types": (["yaml.parser.ParserError: bad", "dateutil.parser.ParserError: bad"], ["1", "2"]),
    "numbers": ([f"ValueError: loss is {loss} at step 7" for loss in ("12", "-0.5", "1e-09")], ["1-3"]),
    "own files": (
        [f"FileNotFoundError: [Errno 2] No such file or directory: '{name}'" for name in ("in/ab", "liver.fq.gz")],
        ["1-2"],
    ),
    "own files in any error": ([f"ValueError: {name}.csv has no header" for name in ("oslo", "lima")], ["1-2"]),
    "libraries": (
        [f"ImportError: {name}.so: cannot open shared object file: No such file" for name in ("libgsl", "libfftw")],
        ["1", "2"],
    ),
    "sizes": (
        [f"torch.OutOfMemoryError: CUDA out of memory. Tried to allocate {size}." for size in ("2.00 GiB", "20 MiB")],
        ["1-2"],
    ),
}
DUMP = """JobID|State|ExitCode|ReqMem|Timelimit|Elapsed
900_1|OUT_OF_MEMORY|0:125|2G|01:00:00|00:01:00
900_2|OUT_OF_MEMORY|0:125|4G|01:00:00|00:02:00
900_3|TIMEOUT|0:0|2G|01:00:00|01:00:10
900_4|COMPLETED|0:0|2G|01:00:00|00:10:00
900_10|OUT_OF_MEMORY|0:125|2G|01:00:00|00:03:00
900_11|TIMEOUT|0:0|2G|02:00:00|02:00:20
900_[12-14,20-30:5%2]|PENDING|0:0|2G|01:00:00|00:00:00
"""


@pytest.fixture(scope="module")
def groups_of(tmp_path_factory):
    folder = tmp_path_factory.mktemp("arrays")
    for job, (errors, _) in enumerate(ARRAYS.values(), 600):
        write_array(folder, job, errors)
    (folder / "sacct.txt").write_text(DUMP)
    with opening.scratch("UTC") as db:
        ingest_paths(db, [folder])
        yield lambda job: summarise_array(db, list(choose_jobs(db, str(job)).job_ids))[1]


@pytest.mark.parametrize(("job", "name"), list(enumerate(ARRAYS, 600)))
def test_one_error_is_one_group(groups_of, job, name):
    assert [group.tasks for group in groups_of(job)] == ARRAYS[name][1]


def test_a_summary_that_is_not_true_of_all_names_its_task(groups_of):
    assert groups_of(602)[0].summary.startswith("For example, 602_1: ")
    assert "example" not in groups_of(600)[0].summary


def test_advice_is_enough_for_the_whole_group_and_waiting_tasks_are_counted(groups_of):
    groups = groups_of(900)
    assert [(group.cause, group.count, group.tasks) for group in groups] == [
        ("oom", 3, "1-2,10"),
        ("timeout", 2, "3,11"),
        ("success", 1, "4"),
        ("pending", 6, "12-14,20-30:5"),
    ]
    assert "--mem=6G" in groups[0].advice[0].text
    assert "--time=03:00:00" in groups[1].advice[0].text


@pytest.mark.parametrize("asked", [None, "2.batch"])
def test_the_command_and_the_api_choose_the_same_job(swhy, tmp_path, asked):
    dump = tmp_path / "sacct.txt"
    dump.write_text("JobID|State|ExitCode\n1|COMPLETED|0:0\n2|TIMEOUT|0:0\n")
    explanation = analyzer.explain(asked, paths=dump)
    assert explanation.job["job_id"] == "2"
    assert swhy("explain", *filter(None, [asked]), dump, env={"COLUMNS": "100"}).stdout == f"{explanation}\n"


def test_a_job_with_only_its_output_takes_few_statements(tmp_path):
    (tmp_path / "slurm-7.out").write_text(traceback("KeyError: 'lr'"))
    with opening.scratch("UTC") as db:
        ingest_paths(db, [tmp_path])
        counted = mock.Mock(wraps=db)
        (explanation,) = explain_jobs(counted, list(choose_jobs(counted, None).job_ids))
    assert explanation.cause == "app_error"
    assert 0 < counted.execute.call_count <= 5


def test_the_selects_give_values_and_no_sentences():
    code = "\n".join(re.sub("--.*", "", queries.sql(name)) for name in queries.sql_names("explain"))
    literals = re.findall("'([^']*)'", code)
    assert literals
    assert [text for text in literals if len(text.split()) >= 4] == []
