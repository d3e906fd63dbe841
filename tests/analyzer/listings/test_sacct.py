# ruff: noqa: E501
import csv
import io
from datetime import datetime

import pytest

from analyzer.errors import InputError

GIB = 1 << 30
HEADER = "JobID|JobName|User|State|ExitCode|Start|End|Elapsed|ReqMem|AllocTRES|NodeList"
ROWS = [
    "71|Größe 2|ana|CANCELLED by 1001|0:0|2025-03-14T10:15:02|2025-03-14T11:15:02|01:00:00|8G|cpu=4,gres/gpu=2,node=2|cn[01,03]",
    "71.batch|batch||OUT_OF_MEMORY|0:125|2025-03-14T10:15:02|2025-03-14T11:15:02|01:00:00||cpu=2,node=1|cn01",
    "72_3|fit|bo|FAILED|1:0|2025-03-02T00:00:00|2025-03-03T02:00:00|1-02:00:00|4000Mc|cpu=2,node=1|cn02",
    "73_[2-9%1]|wait|bo|PENDING|0:0|Unknown|Unknown|00:00:00|1Gn||None assigned",
]
CLEAN = "\n".join([HEADER, *ROWS]) + "\n"
DEFAULT = """\
JobID           JobName  Partition    Account  AllocCPUS      State ExitCode
------------ ---------- ---------- ---------- ---------- ---------- --------
"""


def default_rows(*rows):
    return "".join(f"{r[0]:12} {r[1]:>10} {r[2]:>10} {'lab':>10} {r[3]:>10} {r[4]:>10} {'0:0':>8} \n" for r in rows)


def saved_as(separator, quoting=csv.QUOTE_MINIMAL):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, quoting=quoting, lineterminator="\n").writerows(
        line.split("|") for line in CLEAN.splitlines()
    )
    return out.getvalue()


def with_times(form):
    cells = [line.split("|") for line in CLEAN.splitlines()]
    spell = lambda cell: form(datetime.fromisoformat(cell)) if cell.startswith("2025") else cell  # noqa: E731
    return "\n".join("|".join(map(spell, row)) for row in cells)


def test_values_are_typed(read):
    jobs = read(CLEAN).jobs
    assert jobs.select("job_id", "step", "state", "cancelled_by", "exit_status").rows() == [
        ("71", None, "CANCELLED", "1001", "0:0"),
        ("71", "batch", "OUT_OF_MEMORY", None, "0:125"),
        ("72_3", None, "FAILED", None, "1:0"),
        ("73_[2-9%1]", None, "PENDING", None, "0:0"),
    ]
    assert jobs.select("elapsed_seconds", "memory_bytes", "gpus", "nodes").rows() == [
        (3600, 4 * GIB, 2, "cn[01,03]"),
        (3600, None, 0, "cn01"),
        (93600, 8000 << 20, 0, "cn02"),
        (0, GIB, None, None),
    ]
    assert jobs["seen_time"].is_not_null().to_list() == [False, False, False, True]


SPELLINGS = {
    "trailing bar": CLEAN.replace("\n", "|\n"),
    "long delimiter": CLEAN.replace("|", "|#"),
    "unquoted commas": CLEAN.replace("|", ","),
    "spreadsheet": saved_as(","),
    "all quoted": saved_as(";", csv.QUOTE_ALL),
    "tabs": saved_as("\t"),
    "padded": CLEAN.replace("|", " | "),
    "markdown": "\n".join(f"| {line.replace('|', ' | ')} |" for line in [HEADER, "---|" * 10 + "---", *ROWS]),
    "upper case": CLEAN.replace(HEADER, HEADER.upper()),
    "spaced names": CLEAN.replace("JobID", "Job ID").replace("ExitCode", "exit_code"),
    "title": "Failed jobs, March 2025\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n||||||||||\n\n"),
    "appended": "\n".join(f"\ufeff{HEADER}\n{row}" for row in ROWS),
    "quoted mail": "".join(f"> {line}\n" for line in CLEAN.splitlines()),
    "fenced": "```\n" + "".join(f"    {line}\n" for line in CLEAN.splitlines()) + "```\n",
    "exit as time": CLEAN.replace("|0:0|", "|12:00:00 AM|").replace("|1:0|", "|01:00|").replace("0:125", "0.086805556"),
    "epoch": with_times(lambda time: str(int((time - datetime(1970, 1, 1, 1)).total_seconds()))),
    "offset": with_times(lambda time: f"{time.isoformat()}+01:00"),
    "day first": with_times(lambda time: f"{time:%d/%m/%Y %H:%M:%S}"),
    "month first": with_times(lambda time: f"{time:%m/%d/%y %I:%M:%S %p}"),
    "dotted": with_times(lambda time: f"{time:%d.%m.%Y %H:%M:%S}"),
    "named": with_times(lambda time: f"{time:%d %b %Y %H:%M:%S}"),
    "as date prints": with_times(lambda time: f"{time:%a %b %d %H:%M:%S %Y}"),
    "serial": with_times(lambda time: f"{(time - datetime(1899, 12, 30)).total_seconds() / 86400:.8f}"),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_gives_the_clean_result(read, kind_of, spelling):
    batch = read(SPELLINGS[spelling])
    assert batch.jobs.drop("line_no").rows() == read(CLEAN).jobs.drop("line_no").rows()
    assert (len(batch.leftovers), batch.problems, kind_of(SPELLINGS[spelling])) == (0, [], "sacct")


def test_dates_that_could_be_either_way_round_are_refused(read):
    with pytest.raises(InputError, match=r"line 2: cannot tell the day from the month in '03/04/2025 10:15'"):
        read("JobID|State|End\n1|FAILED|03/04/2025 10:15\n")


def test_relative_times_count_from_the_file_and_say_so(read):
    batch = read("JobID|State|End\n1|FAILED|Ystday 10:15\n2|FAILED|24 Dec 08:00\n")
    assert batch.jobs["end_time"].to_list() == [datetime(2025, 3, 19, 10, 15), datetime(2024, 12, 24, 8)]
    assert "no full date" in batch.problems[0]


def test_what_is_not_understood_is_counted(read):
    batch = read("JobID|State|Elapsed\n1|FAILED|soon\n2|FAIL\n3|FAILED|00:00:05\n")
    assert batch.jobs.select("job_id", "elapsed_seconds").rows() == [("1", None), ("3", 5)]
    assert batch.problems == [
        "rows that do not fit their table's columns: 1 (first: line 3)",
        "elapsed values that were not understood: 1 (first: line 2, 'soon')",
    ]
    assert (batch.lines, batch.recognised) == (4, 3)


@pytest.mark.parametrize("lines_in_chunk", [1, 3, 100])
def test_bars_and_line_breaks_inside_cells(read, lines_in_chunk):
    text = (
        "JobID|JobName|State|SubmitLine|ExitCode|WorkDir\n"
        "1|a|FAILED|b|COMPLETED|sbatch --wrap=x\nsacct -j 1 | tail\n\ndone|0:0|/w\n"
        "2|c|FAILED|sbatch j.sh|2:0|/w\n"
    ).replace("a|FAILED|b", "a|b")
    batch = read(text, lines_in_chunk)
    assert batch.jobs.select("job_id", "job_name", "state", "exit_status").rows() == [
        ("1", "a|b", "COMPLETED", "0:0"),
        ("2", "c", "FAILED", "2:0"),
    ]
    assert batch.recognised == batch.lines == 6


def test_a_script_in_the_last_cell_is_not_job_output(read):
    batch = read("JobID|State|SubmitLine\n1|FAILED|sbatch --wrap=x\necho Segmentation fault\n2|FAILED|sbatch y\n")
    assert (len(batch.jobs), len(batch.leftovers)) == (2, 0)


def test_cut_ids_and_states(read):
    text = DEFAULT + default_rows(
        ("1234567_10", "fit", "cpu", 1, "OUT_OF_ME+"),
        ("1234567_10.+", "batch", "", 1, "CANCELLED+"),
        ("1234567_10.+", "python", "", 1, "FAILED"),
        ("1234567_10.+", "python", "", 1, "FAILED"),
        ("12345678_100", "fit", "cpu", 1, "FAILED"),
        ("12345678_10+", "extern", "", 1, "COMPLETED"),
        ("1234567+1", "het", "cpu", 1, "FAILED"),
        ("123456_[2-9+", "wait", "cpu", 1, "PENDING"),
    )
    assert read(text).jobs.select("job_id", "step", "state").rows() == [
        ("1234567_10", None, "OUT_OF_MEMORY"),
        ("1234567_10", "batch", "CANCELLED"),
        ("1234567_10", "0", "FAILED"),
        ("1234567_10", "1", "FAILED"),
        ("12345678_100", None, "FAILED"),
        ("12345678_100", "extern", "COMPLETED"),
        ("1234567+1", None, "FAILED"),
        ("123456_[2-9...]", None, "PENDING"),
    ]


def test_jobs_whose_ids_are_cut_alike_stay_apart(read):
    job, step = ("12345678_10+", "fit", "cpu", 1, "FAILED"), ("12345678_10+", "batch", "", 1, "FAILED")
    batch = read(DEFAULT + default_rows(job, step, job, step))
    first, its_step, second, _ = batch.jobs["job_id"]
    assert first == its_step != second
    assert "JobID%30" in batch.problems[0]


def test_without_an_id_column_steps_still_follow_their_job(read):
    jobs = read("User|State|ElapsedRaw|\nana|TIMEOUT|9|\n|CANCELLED|9|\nana|TIMEOUT|9|\n").jobs
    assert jobs["step"].to_list() == [None, "0", None]
    assert jobs["job_id"][0] == jobs["job_id"][1] != jobs["job_id"][2]


def test_without_an_id_column_the_command_may_name_the_job(read):
    jobs = read("$ sacct -j 77 -P -o jobname,state\nJobName|State\nfit|FAILED\nbatch|FAILED\n").jobs
    assert jobs.select("job_id", "step").rows() == [("77", None), ("77", "batch")]


def test_a_spreadsheet_drops_the_zero_of_a_step(read):
    jobs = read("JobID,User,State\n7,ana,FAILED\n7.batch,,FAILED\n7,,OUT_OF_MEMORY\n").jobs
    assert jobs["step"].to_list() == [None, "batch", "0"]


@pytest.mark.parametrize(
    "row",
    [
        default_rows(("5", "two words", "", 123456789012, "TIMEOUT")),
        "5             two words                   lab 123456789012    TIMEOUT      0:0\n",
        default_rows(("5", "two words", "", 1, "TIMEOUT")).replace(" two words", "twö words"),
        default_rows(("5", "twö words", "", 1, "TIMEOUT")),
    ],
)
def test_overflow_and_wide_characters_keep_the_columns(read, row):
    jobs = read(DEFAULT + row).jobs
    assert jobs.select("partition", "account", "state", "exit_status").rows() == [(None, "lab", "TIMEOUT", "0:0")]


def test_a_paste_that_lost_its_spaces(read):
    text = DEFAULT + default_rows(("5", "fit", "cpu", 4, "FAILED"), ("5.batch", "batch", "", 4, "FAILED"))
    squeezed = "\n".join(" ".join(line.split()) for line in text.splitlines())
    assert read(squeezed).jobs.rows() == read(text).jobs.rows()


def test_numbers_that_a_spreadsheet_grouped(read):
    jobs = read("JobID;UID;ElapsedRaw;TotalCPU\n1;1.005;3,600;00:01.500\n").jobs
    assert jobs.select("uid", "elapsed_seconds", "cpu_seconds").rows() == [(1005, 3600, 1.5)]


def test_a_header_alone_is_an_empty_dump(read, kind_of):
    assert (kind_of(HEADER), read(HEADER).recognised) == ("sacct", 1)


def test_cut_headers(read):
    text = "JobID        TimelimitR ExitCo \n------------ ---------- ------ \n9                    90    3:0 \n"
    assert read(text).jobs.select("limit_seconds", "exit_status").rows() == [(5400, "3:0")]


def test_only_a_code_above_127_shows_that_codes_are_whole(read):
    whole = [read(f"JobID|ExitCode\n1|9:0\n2|{code}:0\n").jobs["exit_status_is_whole"][0] for code in (1, 137)]
    assert whole == [False, True]


def test_default_columns_need_no_header(read):
    rows = default_rows(("5", "fit", "cpu", 4, "FAILED"), ("5.batch", "batch", "", 4, "FAILED"))
    expected = read(DEFAULT + rows).jobs.drop("line_no").rows()
    assert read(rows).jobs.drop("line_no").rows() == expected
    assert (
        read("5|fit|cpu|lab|4|FAILED|0:0|\n5.batch|batch||lab|4|FAILED|0:0|\n").jobs.drop("line_no").rows() == expected
    )


def test_other_columns_must_be_named(read, kind_of):
    rows = "\n".join(ROWS)
    assert kind_of(rows) == "sacct"
    with pytest.raises(InputError, match="--columns"):
        read(rows)
    with pytest.raises(InputError, match="does not fit the columns given"):
        read(rows, columns=("JobID", "State"))
    expected = read(CLEAN).jobs.drop("line_no").rows()
    assert read(rows, columns=tuple(HEADER.split("|"))).jobs.drop("line_no").rows() == expected
    command = "$ sacct -nP -o jobid%20,jobname,user,state,exit,start,end,elapsed,reqmem,alloctres,node\n"
    assert read(command + rows).jobs.drop("line_no").rows() == expected


def test_completion_records_have_raw_ids(read):
    text = (
        "JobID|UID|JobName|Partition|NNodes|NodeList|State|End\n130|1001|fit|cpu|1|cn01|PENDING|2025-03-14T10:15:02\n"
    )
    assert read(text).jobs.select("source", "raw", "end_time", "seen_time").rows() == [
        ("jobcomp", 130, datetime(2025, 3, 14, 10, 15, 2), None)
    ]
