"""Groups, sizing, the rerun line and the first screen, from rows alone."""

import shlex
from datetime import datetime, timedelta

import pytest

from reports.explanation import groups, in_common
from reports.explanation.groups import Task
from reports.explanation.model import Advice, Answer, TimelineEntry
from reports.explanation.render import as_text
from reports.explanation.rerun import rerun
from reports.explanation.screen import Screen
from reports.explanation.sizing import Sizing, size_request

NOON, GIB = datetime(2026, 3, 4, 12), 2**30
MORE_MEMORY = Sizing("--mem", "8G", 2, Advice(""))


def task(index=1, cause="success", **columns):
    known = {"job_key": str(index), "job_id": f"9_{index}", "task": f"_{index}", "cause": cause, "summary": cause}
    return Task(dict.fromkeys(Task.__annotations__) | known | {"work_dir": "/w", "has_output": True} | columns)


@pytest.mark.parametrize(
    ("line", "again"),
    [
        ("sbatch -a1-9%2 --mem=4G --array 1-99%3 a.sh --mem 1", "--array=4,7%3 --mem=8G a.sh --mem 1"),
        ("/usr/bin/sbatch -H --requeue -a 1-9 -d afterok:5 -p gpu a.sh", "--array=4,7 --mem=8G --requeue -p gpu a.sh"),
        ("sbatch --mem-per-cpu=1G -c 4 --array=1-9 a.sh", "--array=4,7 --mem-per-cpu=2048M -c 4 a.sh"),
        ("sbatch -J my job -a 1-9 a.sh", "--array=4,7 --mem=8G -J 'my job' a.sh"),
        ("sbatch --wrap=sort -t , a > b --array=1-9%2", "--array=4,7%2 --mem=8G '--wrap=sort -t , a > b'"),
        ("sbatch -a 1-9 --wrap srun --mem=1G x", "--array=4,7 --mem=8G --wrap 'srun --mem=1G x'"),
        ("sbatch -a 1-9 a.sh $(id) ;x `y`", "--array=4,7 --mem=8G a.sh '$(id)' ';x' '`y`'"),
        ("sbatch --parsable -a 1-9", "--array=4,7 --mem=8G --parsable SCRIPT"),
        ("rm -rf /w", "--array=4,7 --mem=8G SCRIPT"),
        (None, "--array=4,7 --mem=8G SCRIPT"),
    ],
)
def test_the_rerun_replaces_the_old_request_and_keeps_the_rest(line, again):
    advice = rerun(task(submit_line=line, job_name="my job"), "4,7", "", MORE_MEMORY, None)
    assert advice.command == f"cd /w && sbatch {again}"


def test_the_rerun_says_where_to_run_it():
    folder = "/w/it's; here"
    assert shlex.split(rerun(task(work_dir=folder), "4", "%5", None, None).command)[:5] == [
        "cd",
        folder,
        "&&",
        "sbatch",
        "--array=4%5",
    ]
    moved = rerun(task(submit_line="sbatch -D out -x cn1 a.sh"), "4", "", None, "cn2")
    assert moved.command == "sbatch --array=4 --exclude=cn1,cn2 -D out a.sh"
    assert "folder that you submitted from" in moved.text


@pytest.mark.parametrize(
    ("peaks", "value", "words"),
    [
        ([3.5] * 20, "7G", "twice that"),
        ([1, 3.5], "7G", "So few tasks"),
        ([1] * 20, "6G", "what is different about these"),
        ([], "6G", "a guess"),
    ],
)
def test_sizing_says_how_it_was_made(peaks, value, words):
    failed = [task(0, "oom", memory_bytes=4 * GIB)]
    array = failed + [task(index, max_rss_bytes=peak * GIB) for index, peak in enumerate(peaks, 1)]
    sizing = size_request(failed, array, [Advice("Raise --mem.")])
    assert sizing.value == value
    assert words in sizing.advice.text
    assert ("So few" in sizing.advice.text) == (len(peaks) == 2)


def test_a_hang_is_not_given_more_time():
    failed = [task(0, "timeout", limit_seconds=60)]
    assert size_request(failed, failed, [Advice("More time will not help a hang.")]) is None


def test_an_unread_task_joins_the_only_error_with_its_status():
    def failed(index, error=None, code=1):
        return task(
            index,
            "app_error",
            exit_code=code,
            has_output=bool(error),
            rule=error and "raised",
            summary=error or "Exit.",
        )

    def split(*tasks):
        return [[each.task for each in group] for group in groups.split(tasks)]

    assert split(failed(1, "KeyError"), failed(2), failed(3, code=2)) == [["_1", "_2"], ["_3"]]
    assert split(failed(1, "KeyError"), failed(2), failed(3, "TypeError")) == [["_1"], ["_2"], ["_3"]]
    assert "No output was read for 1 job" in next(in_common.unread([failed(1, "KeyError"), failed(2)]))
    assert "No output was found" in next(in_common.unread([failed(2), failed(3)]))


def test_exit_codes_tell_errors_apart_where_other_figures_do_not():
    summaries = [f"Step {step} exited with code {code}." for step, code in ((1, 15), (22, 15), (1, 16))]
    tasks = [task(index, "app_error", summary=summary) for index, summary in enumerate(summaries)]
    assert [len(group) for group in groups.split(tasks)] == [2, 1]


def test_a_node_is_suspected_only_against_the_other_tasks():
    failed = [task(index, "crash", node="cn1") for index in range(4)]
    assert in_common.shared_node(failed, failed + [task(node="cn1")] * 30) is None
    assert in_common.shared_node(failed, failed + [task(node="cn2")] * 30)[0] == "cn1"


@pytest.mark.parametrize(("minutes_between_starts", "is_told"), [(10, True), (0, False)])
def test_a_moment_is_told_unless_they_merely_failed_at_once(minutes_between_starts, is_told):
    starts = (NOON - timedelta(minutes=minutes_between_starts * index) for index in range(5))
    failed = [task(index, "file_error", start_time=start, end_time=NOON) for index, start in enumerate(starts)]
    array = failed + [task(9, end_time=NOON + timedelta(hours=1))] * 9
    assert bool(list(in_common.shared_moment(failed, array))) == is_told


def test_tasks_that_were_run_again_are_told():
    failed = [task(index, "oom", work_name="fit", submit_time=NOON) for index in (1, 2)]
    again = task(2, job_id="12_2", work_name="fit", submit_time=NOON + timedelta(hours=1))
    before = task(1, job_id="5_1", work_name="fit", submit_time=NOON - timedelta(hours=1))
    (note,) = in_common.succeeded_since(failed, groups.Crowd([before, *failed, again]))
    assert note.endswith("succeeded for 1 of them, such as 12_2.")


def test_the_first_screen_has_the_error_and_the_fix_and_a_long_name_keeps_the_columns():
    job = dict.fromkeys(("job_name", "state", "user_name", "nodes", "elapsed_seconds", "end_time", "hidden_failure"))
    job |= {"job_id": "1", "cause": "gpu_oom", "confidence": "likely", "owner": "user", "summary": "No room."}
    name = "a" * 120 + "-1.out"
    timeline = [
        TimelineEntry(None, "job_output", f"/w/{name}", 7, "CUDA out of memory", "root"),
        TimelineEntry(NOON, "sacct", "/w/sacct.txt", 2, "1 FAILED", None),
    ]
    lines = as_text(Answer(job, ["Why."] * 30, [Advice("Use less.")], [], timeline), Screen(80)).splitlines()
    assert {"> CUDA out of memory", "- Use less."} <= set(lines[:24])
    error, record, legend = lines[-3:]
    assert error.index("CUDA") == record.index("1 FAILED") and len(error) <= 80
    assert "-1.out:7 " in error and legend.endswith(name)
