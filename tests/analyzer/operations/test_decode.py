import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analyzer.errors import UsageError
from analyzer.operations.decode import decode
from reports.decoding import render_readings
from reports.text import DocumentFormat


@pytest.mark.parametrize(
    ("text", "statuses"),
    [
        *((text, [35072]) for text in ("137", "35072", "0x8900", "WEXITSTATUS 137", "status:35072", "137:0")),
        ("9:0", [35072, 2304]),
        ("ExitCode=127:0", [32512, 65280]),
        ("1:0", [256, 33024, 1]),
        ("0:0", [0, 32768, None]),
        ("0:125", [253]),
        ("253", [64768, 253]),
        ("139", [35584, 139]),
        *((text, [4021]) for text in ("WTERMSIG 53", "wtermsig 53", "0:53", "4021")),
        ("0:33", [4001]),
        ("4294967294", [0xFFFFFFFE]),
        ("sigsegv", [11]),
        ("0:9", [9, None]),
        ("-1:0", [None]),
        ("signal=4105", [None]),
    ],
)
def test_readings_come_likeliest_first(text, statuses):
    assert [reading.wait_status for reading in decode(text)] == statuses


@pytest.mark.parametrize(
    ("text", "slurmctld", "old_sacct", "scontrol"),
    [
        ("35072", "WEXITSTATUS 137", "9:0", "137:0"),
        ("32768", "WEXITSTATUS 128", "0:0", "128:0"),
        ("status 139", "WTERMSIG 11", "0:11", "0:11"),
        ("0:125", "OOM failure", "0:125", "0:125"),
        ("WTERMSIG 126", "WTERMSIG 126", "0:0", "0:0"),
        ("SIGHUP", "WTERMSIG 1", "1:0", "0:1"),
    ],
)
def test_how_each_source_prints_it(text, slurmctld, old_sacct, scontrol):
    printed = decode(text)[0].printed
    assert (printed["slurmctld"], printed["sacct up to 25.05"], printed["scontrol"]) == (slurmctld, old_sacct, scontrol)


@pytest.mark.parametrize("number", [33, 53, 54, 125, 126])
def test_slurms_marks_are_no_signals(number):
    assert [reading.signal for reading in decode(f"0:{number}")] == [None]


@given(st.integers(-300, 66000))
def test_what_a_source_would_print_decodes_to_the_same_status(number):
    try:
        readings = decode(str(number))
    except UsageError:
        return
    for reading in readings:
        for source in {"slurmctld", "sacct up to 25.05", "scontrol"}.intersection(reading.printed):
            # The core bit, and a released allocation's 0:0, cannot be read back.
            if reading.wait_status not in (128 + (reading.signal or 0), 0xFFFFFFFE, 253):
                assert reading.wait_status in [again.wait_status for again in decode(reading.printed[source])]


@given(st.text("0123456789:x-= WTERMSIG\x1b"), st.sampled_from(DocumentFormat))
def test_any_text_is_explained_or_refused(text, format):
    with suppress(UsageError):
        assert "\x1b" not in render_readings(text, decode(text), format)


def test_the_command_takes_negative_and_unquoted_values(swhy):
    assert json.loads(swhy("decode", "-9", "--format", "json").stdout)["readings"][0]["signal"] == 9
    assert "output file" in swhy("decode", "WTERMSIG", "53").stdout
    assert "such as 137" in swhy("decode", "1.5", status=2).stderr
