import gzip
import io
import json
from pathlib import Path

import pytest

from analyzer.errors import InputError
from analyzer.operations.resend import write_unsent

SAMPLE = Path(__file__).parents[3] / "sample_logs/inference/time-limit"
REQUESTS = [
    b'{"id": 1, "prompt": "done"}\n',
    b'{ "id":2,"prompt":"caf\\u00e9 \xc3\xa9" }\r\n',
    b'{"id": 3, "prompt": "too long"}\n',
    b"\n",
    b'{"id": 4, "prompt": \n',
    b'{"id": "5", "prompt": "server error"}\n',
    b'{"id": 6, "prompt": "missing"}',
]


def write_results(path, *rows):
    path.write_text("".join(json.dumps({"id": n, "http_code": code, "error": error}) + "\n" for n, code, error in rows))
    return path


@pytest.fixture
def requests(tmp_path):
    (path := tmp_path / "requests.jsonl").write_bytes(b"".join(REQUESTS))
    return path


@pytest.fixture
def results(tmp_path):
    rows = [(1, 200, None), (2, 0, ""), (3, 400, "maximum context length is 8 tokens"), (5, 500, "")]
    return write_results(tmp_path / "results.jsonl", *rows)


def unsent(results, requests, **options):
    target = io.BytesIO()
    done = write_unsent(results, requests, target, **options)
    return target.getvalue(), done


def test_retries_and_missing_requests_are_copied_byte_for_byte(results, requests):
    written, done = unsent([results], requests)
    assert written == REQUESTS[1] + REQUESTS[5] + REQUESTS[6]
    assert [group.examples for group in done.groups if not group.is_sent] == [["3"], ["line 5"]]
    assert (done.succeeded, done.pace) == (1, None)


def test_a_later_success_stands_and_refused_requests_can_be_asked_for(results, requests, tmp_path):
    later = write_results(tmp_path / "later.jsonl", (1, 0, ""), (2, 200, None), (6, 200, None))
    (packed := tmp_path / "requests.jsonl.gz").write_bytes(gzip.compress(requests.read_bytes()))
    assert unsent([results, later], packed, all_failed=True)[0] == REQUESTS[2] + REQUESTS[5]


def test_empty_results_leave_everything_to_send(requests, tmp_path):
    written, _ = unsent([write_results(tmp_path / "none.jsonl")], requests)
    assert written == b"".join(REQUESTS[:3] + REQUESTS[5:])


def test_files_that_do_not_belong_together_are_refused(results, requests, tmp_path):
    with pytest.raises(InputError, match="is it the file that was sent"):
        unsent([write_results(tmp_path / "other.jsonl", ("x", 200, None))], requests)
    with pytest.raises(InputError, match="holds no results"):
        unsent([requests], results)


def test_the_command_suggests_a_time_from_the_logs_beside_the_results(swhy):
    done = swhy("resend", SAMPLE / "results.jsonl", "--in", SAMPLE / "requests.jsonl", text=False)
    assert done.stdout.splitlines() == (SAMPLE / "requests.jsonl").read_bytes().splitlines()[70:]
    assert b"is cut off" in done.stderr
    # Ready 104 s after the job started; 70 requests in the 501 s that followed; (104 + 50 * 7.16) * 1.25 = 578 s.
    assert b"time=00:10:00" in done.stderr


def test_the_command_does_not_overwrite_its_input(swhy, results, requests):
    swhy("resend", results, "--in", requests, "-o", requests, status=2)
    assert requests.read_bytes() == b"".join(REQUESTS)
