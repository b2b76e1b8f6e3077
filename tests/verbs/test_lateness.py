"""What could not be found in one answer's time is still found for the next."""

import time
import weakref

import pytest

import fewest
from fewest.model import budget, guard
from fewest.model.budget import Budget
from fewest.verbs.distances import Distances


def test_a_distance_that_was_cut_short_is_not_remembered(monkeypatch):
    puzzle = fewest.load("family")
    distances = Distances(puzzle, Budget(100))
    monkeypatch.setattr(budget, "_LOOK_EVERY", 0)
    monkeypatch.setattr(guard, "_LOOK_EVERY", 100)
    with guard.Guard(0.001, None):
        time.sleep(0.002)
        assert distances.left(puzzle.initial) is None
    assert distances.left(puzzle.initial) == 17


@pytest.mark.parametrize(("now", "is_a_command", "kept"), [(950, True, True), (500, True, False), (950, False, False)])
def test_a_search_that_ends_just_in_time_spends_none_on_freeing(monkeypatch, now, is_a_command, kept):
    clock = [0]
    for module in (budget, guard):
        monkeypatch.setattr(module, "monotonic", lambda: clock[0])
    monkeypatch.setattr(guard, "_last_running", [])

    def search(limits):
        table = set()
        limits.reserve(0)
        return weakref.ref(table)

    with guard.Guard(1000, None, ends_the_process=is_a_command):
        limits = Budget(1000)
        clock[0] = now
        earlier, latest = search(limits), search(limits)
    assert (earlier() is not None, latest() is not None) == (False, kept)
