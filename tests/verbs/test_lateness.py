"""What could not be found in one answer's time is still found for the next."""

import time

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
