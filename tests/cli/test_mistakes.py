"""A beginner's mistakes, and interrupts at the worst moment."""

import os
import signal
import subprocess

import pytest
from support import FEWEST

import fewest
from fewest.text.writing import write_whole

COUNT_UP = "start = 0\ndef moves(n):\n    {}\ndef is_goal(n):\n    {}\n"


def solved(tmp_path, moves, is_goal):
    (tmp_path / "p.py").write_text(COUNT_UP.format(moves, is_goal))
    return fewest.solve(fewest.load(tmp_path / "p.py"))


@pytest.mark.parametrize(
    ("moves", "is_goal", "name"),
    [("[('up', n + 1)]", "return n == 3", "moves"), ("yield 'up', (n + 1) % 5", "n == 3", "is_goal")],
)
def test_a_forgotten_return_proves_nothing_impossible(tmp_path, moves, is_goal, name):
    with pytest.raises(fewest.InputError, match=rf"{name}\(\) gives None"):
        solved(tmp_path, moves, is_goal)


def test_none_may_still_mean_no(tmp_path):
    assert solved(tmp_path, "if n < 5: return [('up', n + 1)]", "if n == 3: return True").cost == 3
    assert solved(tmp_path, "if n < 2: return [('up', n + 1)]", "if n == 3: return True").status == "impossible"


@pytest.mark.skipif(os.name != "posix", reason="SIGTERM cannot be handled")
def test_a_bare_except_does_not_keep_the_command_alive(tmp_path):
    moves = "while True:\n        try: print(flush=True); __import__('time').sleep(100)\n        except: pass"
    (tmp_path / "p.py").write_text(COUNT_UP.format(moves, "return False"))
    with subprocess.Popen([*FEWEST, "solve", tmp_path / "p.py"], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGTERM)
        try:
            assert process.wait(30) == 130
        finally:
            process.kill()


@pytest.mark.parametrize("step", ["fdopen", "fsync"])
def test_an_interrupt_while_a_file_is_opened_or_synced_leaves_no_draft(tmp_path, monkeypatch, step):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, step, interrupt)
        write_whole(tmp_path / "out.txt", ["text"])
    assert os.listdir(tmp_path) == []


def test_an_explanation_says_when_it_counts_alike_people_as_one():
    rules = [{"who": ["hen"], "not_with": ["fox", "grain"], "unless": ["man"]}]
    alike = {"name": "crossing", "people": ["man", "fox", "hen", "grain"], "rowers": ["man"], "boat": {"seats": 2}}
    assert "count as one" in fewest.solve({**alike, "rules": rules}, explain=True).explanation
    assert "count as one" not in fewest.solve(fewest.River(3, 3), explain=True).explanation
