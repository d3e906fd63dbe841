"""Keys and passwords are never stored, and ordinary text is left as it is. Every secret here is made up."""

import base64
import json
import random

import polars as pl
import pytest

from analyzer.operations import opening
from analyzer.operations.ingest import ingest_paths
from analyzer.reading import redaction
from analyzer.reading.redaction import redact, redact_lines

SECRET = "Zq7madeUp"
# @@ is a short secret, and ## a long one.
SECRETS = r"""
+ export TOKEN=@@
token: @@
token = b'@@'
token => "@@"
{\"token\": \"@@\"}
'api_key': ['@@', 'b']
Invalid token: @@ was refused
DB_PASS=@@
PASS=@@
MYSQL_PWD=@@
GPG_PASSPHRASE=@@
PGPASSWORD='a b @@' psql
SLURM_JWT=@@
WANDB_KEY=@@
aws_secret_access_key     = @@
password:  @@
password = b'@@'
password := "@@"
'password' => '@@'
password="a \" @@"
password='cut off @@
os.environ["HF_TOKEN"] = "@@"
{\"client_secret\": \"a @@\"}
Driver=x;Uid=bob;Pwd=@@;
AccountName=a;AccountKey=/@@+a==;EndpointSuffix=b
//registry.example.org/:_authToken=@@
"auth": "##"
vendor_key: ##
<password>@@</password>
<add key="ClearTextPassword" value="@@" />
machine example.org login bob password @@
setenv API_TOKEN @@
aws configure set aws_secret_access_key @@
+ curl -u bob:@@ https://example.org
+ curl -s https://example.org --user 'bob:@@'
Command '['curl', '-u', 'bob:@@']' returned non-zero exit status 22.
+ wandb login --relogin ##
+ docker login -u bob -p @@ example.org
+ echo @@ | docker login --password-stdin
+ sshpass -p @@ ssh a
+ mysql -u bob -p@@ db
+ tool --key=@@ --port 1
+ tool --db-password @@
-H "X-Api-Key: @@"
'Authorization': 'Basic @@=='
Cookie: theme=a; sid=@@
https://##@git.example.org/x.git
https://##:x-oauth-basic@git.example.org/x.git
redis://:@@@cache:6379/0
postgresql://bob:pa@x@@@db.example.org/x
postgresql://bob:pa/@@@db.example.org/x
https://b.example.org/o?X-Amz-Signature=@@
https://b.example.org/o?sv=2022&sig=@@
https://b.example.org/o?key=@@
https://hooks.slack.com/services/T1/B1/##
https://api.telegram.org/bot123456789:##/getMe
-----BEGIN RSA PRIVATE KEY-----\n##\n##\n-----END RSA PRIVATE KEY-----
-----BEGIN PRIVATE KEY----- ## ## -----END PRIVATE KEY-----
eyJhbGciOiJub25l.eyJ@@a.##
max_tokens=5, eos_token='</s>', api_key=None, password=@@
""".strip().splitlines()
PREFIXES = "hf_ ghp_ github_pat_11A_ glrt- sk-ant- sk_live_ xoxb- AIza ya29. npm_ hvs. pypi-AgE dapi AKCp"
ORDINARY = r"""
max_tokens=512 tokenizer=bert num_key_value_heads=8 pad_token_id=0 max_num_batched_tokens: 8192
eos_token='<|im_end|>', bos_token='<s>', unk_token: [UNK], image_token=IMAGE
KeyError: 'password'
KeyError: 'HF_TOKEN'
PWD=/home/a OLDPWD=/Users/b
SLURM_JOB_NAME=tokenize_shard_7 forward_pass=fused FIRST_PASS=1
PASS: test_solver
Namespace(api_key=None, hf_token=True, ssl_keyfile=None, password='')
api_key= --port 8000
GOOGLE_APPLICATION_CREDENTIALS=/home/a/key.json SSH_KEY=~/.ssh/id_ed25519
export HF_TOKEN=$MY_TOKEN
client = Client(api_key=args.api_key, token=token, password=os.environ["A"], secret=read_secret())
def login(token: str, password: str = None):
run.sh: line 3: HF_TOKEN: unbound variable
cat: /home/a/.aws/credentials: No such file or directory
sh: passwd: command not found
error: Invalid job credential: expired while waiting
time per output token: 12.5 ms, 31 ms/token: slow
error: argument --token: expected one argument
usage: a [--api-key API_KEY] [--token TOKEN]
The --api-key option is required
Bearer authentication is needed
Unexpected key: model.layers.0.self_attn.q_proj.weight
cache_key=9f86d081884c7d659a2feaa0c55ad015a3bf4f1b
sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08
docker://ubuntu:22.04@sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b
ssh://git@example.org:22/a/b.git http://node1:8000/v1/models/a@b
/scratch/hf_cache/hf_home_of_the_language_group/task-management-and-scheduling
/opt/hf_transfer/npm_config_cache_folder_name
MKASIAAKIAGGLLVAAGHTRRLPEDASIAKKLGEEAWQRTYMNP
+ mkdir -p out; curl -sS -o a https://example.org:8443/a
ValueError: expected -----BEGIN PRIVATE KEY----- at the start
""".strip().splitlines()


def filled(line):
    return line.replace("@@", SECRET, 1).replace("##", SECRET + "a1B2" * 12)


def redacted(lines, file_ids=0):
    frame = pl.DataFrame({"message": lines}).with_columns(file_id=file_ids)
    return redact_lines(frame)["message"].to_list()


def test_secrets_go_and_a_second_pass_changes_nothing():
    lines = [filled(line) for line in (*SECRETS, *(f"refused {prefix}## today" for prefix in PREFIXES.split()))]
    once = redacted(lines)
    assert [line for line in once if SECRET in line or "[redacted]" not in line] == []
    assert redacted(once) == once


def test_only_the_secret_goes():
    lines = ["a password=123456 b", "redis://:a@cache:1/0 down", "id AKIA" + "A2" * 8 + ".", None]
    expected = ["a password=[redacted] b", "redis://:[redacted]@cache:1/0 down", "id [redacted].", None]
    assert redact(pl.Series(lines)).to_list() == expected


def test_ordinary_text_stays():
    assert [after for before, after in zip(ORDINARY, redacted(ORDINARY), strict=True) if before != after] == []


def key_lines(kind="RSA PRIVATE KEY", width=64):
    body = base64.b64encode(random.Random(1).randbytes(400)).decode()
    return [
        f"-----BEGIN {kind}-----",
        *(body[n : n + width] for n in range(0, len(body), width)),
        f"-----END {kind}-----",
    ]


@pytest.mark.parametrize("prefix", ["", "  ", "worker 3 | "])
@pytest.mark.parametrize("key", [key_lines(), key_lines("OPENSSH PRIVATE KEY", 70)])
def test_a_key_over_several_lines_goes_wherever_it_is_cut(key, prefix):
    lines = [prefix + line for line in ("before", *key, "after", "f" * 64)]
    expected = [*lines[:2], *[prefix + "[redacted]"] * (len(key) - 2), *lines[-3:]]
    for cut in (1, 4, len(key) - 2):
        assert redacted(lines[:cut]) + redacted(lines[cut:]) == expected


def test_a_key_does_not_reach_into_the_next_file_and_a_certificate_is_none():
    assert redacted([key_lines()[0], "f" * 64], pl.Series([1, 2]))[1] == "f" * 64
    assert redacted(key_lines("CERTIFICATE")) == key_lines("CERTIFICATE")


def tables_with(db, text):
    tables = [name for (name,) in db.execute("select schema_name || '.' || table_name from duckdb_tables()").fetchall()]
    query = "select 1 from {} as whole_row where contains(whole_row::varchar, ?) limit 1"
    return {name for name in tables if db.execute(query.format(name), [text]).fetchall()}


def write_every_kind(folder, text):
    files = {
        "slurm-5.out": f"ValueError: {text}",
        "slurmctld.log": f"[2025-01-01T10:00:00.000] update_node: node cn1 reason set to: {text}",
        "sacct.txt": f"JobID|JobName|State|ExitCode|Elapsed\n5|{text}|FAILED|1:0|{text}",
        "sinfo.txt": f"NODELIST|STATE|USER|TIMESTAMP|REASON\ncn2|drained|root|2025-01-01T10:00:00|{text}",
        "results.jsonl": json.dumps({"id": "a", "http_code": 401, "error": text}),
    }
    folder.mkdir()
    for name, content in files.items():
        (folder / name).write_text(content + "\n")
    return folder


FACTS = {f"facts.{name}" for name in ("output_lines", "log_lines", "job_records", "node_records", "requests", "files")}


def test_no_kind_of_file_brings_a_secret_in(tmp_path):
    with opening.scratch("UTC") as db:
        ingest_paths(db, [write_every_kind(tmp_path / "in", f"TOKEN={SECRET}")])
        assert tables_with(db, SECRET) == set()
        assert tables_with(db, "TOKEN=[redacted]") >= FACTS


def test_rebuild_removes_stored_secrets_from_the_bytes_of_the_file(swhy, tmp_path, monkeypatch):
    path = tmp_path / "swhy.duckdb"
    with monkeypatch.context() as patch, opening.writing(path, "UTC") as db:
        patch.setattr(redaction, "_any_hint", lambda: "no such text")  # as a release that did not know the shape
        ingest_paths(db, [write_every_kind(tmp_path / "in", f"TOKEN={SECRET}")])
        assert tables_with(db, SECRET) >= FACTS
    (tmp_path / "in").rename(tmp_path / "gone")
    assert SECRET.encode() in path.read_bytes()
    swhy("rebuild")
    assert SECRET.encode() not in path.read_bytes()
    with opening.reading(path) as db:
        assert tables_with(db, SECRET) == set()
        assert db.execute("select job_name from jobs where job_id = '5'").fetchall() == [("TOKEN=[redacted]",)]
