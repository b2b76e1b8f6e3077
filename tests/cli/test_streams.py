"""The exit status stays true when a standard stream is closed, or when its reader leaves or stalls."""

import json
import os
import signal
import subprocess

import pytest
from support import EXAMPLES, FEWEST

import fewest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="streams are closed by a POSIX shell")

ROW = json.dumps({"puzzle": {"name": "hanoi", "discs": 1}, "response": "1 to 3", "padding": "x" * 1000}) + "\n"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    good = fewest.prove(fewest.Hanoi(1))
    (tmp_path / "forged.json").write_text(f"{json.dumps(good)}\n" * 300 + json.dumps({**good, "cost": 0}))
    (tmp_path / "rows.jsonl").write_text(ROW * 600)
    (tmp_path / "raids.txt").write_text("1001\n" + "1 5\n1\n1\n" * 1000 + (EXAMPLES / "raid.txt").read_text()[2:])
    (tmp_path / "right.txt").write_text("1 to 3")
    (tmp_path / "n.format").write_text("N\nwhere\n1 <= N <= 10^9\n")


def unread(words, stream="stdout"):
    """Run with a pipe whose reader has already left."""
    reading, writing = os.pipe()
    os.close(reading)
    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, stream: writing}
    done = subprocess.run([*FEWEST, *words.split()], **streams, stdin=subprocess.DEVNULL, text=True, timeout=60)
    os.close(writing)
    assert "Error" not in (done.stderr or "")
    return done.returncode


@pytest.mark.parametrize(
    ("words", "status", "written"),
    [
        ("verify forged.json", 1, None),
        ("check hanoi 2 --answer right.txt", 1, None),
        ("solve raid raids.txt --strategy largest-sum", 1, None),
        ("refute river --strategy two-phase --save in.txt", 1, "in.txt"),
        ("solve hanoi 64 --proof proof.json", 0, "proof.json"),
        ("grade rows.jsonl --report r.html", 0, "r.html"),
        ("grade rows.jsonl", 141, None),
        ("solve couples 12 --boat 4 --all", 0, None),
        ("generate hanoi --discs 10 --count 10000000", 0, None),
        ("inputs n.format --count 10000000", 0, None),
    ],
)
def test_a_reader_who_leaves_changes_no_verdict_and_loses_no_file(words, status, written):
    assert unread(words) == status
    assert written is None or os.path.getsize(written) > 0


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("check hanoi 1 <&-", 2, "cannot read standard input: it is closed"),
        ("play hanoi 1 <&-", 2, "cannot read standard input: it is closed"),
        ("check hanoi 1 --answer right.txt <&-", 0, None),
        ("check hanoi 1 --answer right.txt >&-", 2, "cannot write the output: it is closed"),
        ("--help >&-", 2, "cannot write the output: it is closed"),
        ("show hanoi 1 --out a.svg <&- >&- 2>&-", 0, None),
        ("grade rows.jsonl 2>&-", 0, None),
        ("solve hanoi x 2>&-", 2, None),
    ],
)
def test_closed_streams(words, status, message):
    done = subprocess.run(["sh", "-c", f'"$@" {words}', "sh", *FEWEST], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (status, f"fewest: {message}\n" if message else "")
    assert "fewest:" not in done.stdout


def test_notes_that_nobody_reads_change_no_status():
    assert (unread("grade rows.jsonl", "stderr"), unread("solve --nonsense", "stderr")) == (0, 2)


@pytest.mark.parametrize("how", ["timeout", "SIGINT", "SIGTERM", "SIGHUP"])
def test_a_reader_who_stalls_cannot_keep_the_command_alive(how):
    words = ["generate", "hanoi", "--count", "1000000"] if how != "timeout" else ["solve", "hanoi", "64", "--timeout=1"]
    with subprocess.Popen([*FEWEST, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        for _ in range(0 if how == "timeout" else 3):
            process.send_signal(getattr(signal, how))
        ending = (3, b"the time limit of 1 s was reached") if how == "timeout" else (130, b"interrupted")
        assert (process.wait(60), process.stderr.read()) == (ending[0], b"fewest: " + ending[1] + b"\n")


def test_an_exit_in_a_users_code_is_no_verdict(tmp_path):
    (tmp_path / "p.py").write_text(
        "import sys, fewest\nclass Odd(fewest.Hanoi):\n  def is_goal(self, state): sys.exit(1)\n"
        "family = fewest.Family('odd', Odd)"
    )
    assert unread("solve p.py --discs 2") == 2
