"""Worker processes stop when they are told to, and a lost one is reported for what it is."""

import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from support import ENDLESS, FEWEST, eventually, running

import fewest
from fewest.evaluation import workers

QUICK = {"puzzle": {"name": "hanoi", "discs": 1}, "response": "1 3"}
SCRIPT = f"""
import multiprocessing, fewest
multiprocessing.set_start_method("spawn", force=True)
rows = [{QUICK}] * 500
"""


def script(tmp_path, text):
    (tmp_path / "main.py").write_text(SCRIPT + text)
    return subprocess.run([sys.executable, tmp_path / "main.py"], capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize(
    ("send", "signals"),
    [
        (os.killpg, [signal.SIGINT] * 3),
        (os.killpg, [signal.SIGHUP]),
        (os.kill, [signal.SIGTERM]),
        (os.kill, [signal.SIGKILL]),
    ],
)
def test_a_signal_ends_the_command_and_its_workers(tmp_path, send, signals):
    (tmp_path / "in.jsonl").write_text(f"{json.dumps(ENDLESS)}\n" * 1500)
    command = [*FEWEST, "grade", "in.jsonl", "--jobs", "2", "--timeout", "100", "--report", "report.html"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        try:
            eventually(lambda: len(psutil.Process(process.pid).children()) >= 2)
            children = psutil.Process(process.pid).children()
            for number in signals:
                send(process.pid, number)
            errors = process.communicate(timeout=20)[1]
        except BaseException:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    eventually(lambda: not running(children))
    if signals != [signal.SIGKILL]:
        assert (process.returncode, errors, os.listdir(tmp_path)) == (130, "fewest: interrupted\n", ["in.jsonl"])


@pytest.mark.parametrize("words", [["grade", "in.jsonl", "--jobs", "2"], ["generate", "raid", "--count", "100000"]])
def test_a_slow_reader_is_left_with_whole_lines_and_none_twice(tmp_path, words):
    (tmp_path / "in.jsonl").write_text("".join(json.dumps({"id": n, **QUICK}) + "\n" for n in range(5000)))
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    with subprocess.Popen([*FEWEST, *words], cwd=tmp_path, env=buffered, stdout=subprocess.PIPE, bufsize=0) as process:
        printed = process.stdout.read(1)
        for _ in range(2):  # let it fill the pipe, and then get a part of its next write through
            time.sleep(0.2)
            printed += process.stdout.read(4096)
        process.terminate()
        time.sleep(0.02)
        printed += process.stdout.readall()
    ids = [json.loads(line)["id"] for line in printed.splitlines()]
    assert (process.returncode, printed[-1:], len(set(ids))) == (130, b"\n", len(ids))


@pytest.mark.parametrize("leave", [lambda rows: rows.close(), lambda rows: rows.throw(KeyError)])
def test_leaving_a_generator_ends_its_workers(leave):
    before = set(psutil.Process().children())
    rows = fewest.grade([QUICK] * 200 + [ENDLESS] * 400, jobs=2, timeout=100)
    assert next(rows)["score"] == 1
    ours = [child for child in psutil.Process().children() if child not in before]
    ours = [child for child in ours if "resource_tracker" not in str(child.cmdline())]
    assert len(ours) == 2
    try:
        leave(rows)
    except KeyError:
        assert not running(ours)  # although the traceback is still held
    assert not running(ours)


def test_a_script_can_end_with_a_generator_unfinished(tmp_path):
    work = f"graded = fewest.grade(rows + [{ENDLESS}] * 400, jobs=2, timeout=100); print(next(graded)['score'])"
    done = script(tmp_path, f"if __name__ == '__main__': {work}")
    assert (done.returncode, done.stdout, done.stderr) == (0, "1.0\n", "")


def test_a_script_without_a_guard_is_told_so(tmp_path):
    done = script(tmp_path, "try: list(fewest.grade(rows, jobs=2))\nexcept fewest.InputError as error: print(error)")
    assert done.stdout.startswith('a script that uses jobs must do its work under `if __name__ == "__main__":`')
    assert (done.stdout.count("\n"), done.stderr) == (1, "")


@pytest.mark.parametrize(
    ("work", "chunk", "said"),
    [(os._exit, 7, "ended with status 7"), (signal.raise_signal, signal.SIGKILL, r"was ended by signal 9 \(.*\)")],
)
def test_a_death_is_given_no_cause(work, chunk, said):
    with pytest.raises(fewest.LimitReached, match=f"^a worker process {said}; Fewest cannot tell why$"):
        list(workers.ordered(work, [chunk], 2, None))


def test_an_error_comes_in_its_turn_and_does_not_wait_for_later_work():
    results = workers.ordered(time.sleep, [0.05, -1, 1000, 1000], 3, None)
    assert next(results) is None
    with pytest.raises(ValueError, match="non-negative"):
        next(results)


@pytest.mark.slow
def test_more_jobs_than_windows_can_wait_for_at_once():
    assert list(workers.ordered(abs, range(0, -100, -1), 62, None)) == list(range(100))
