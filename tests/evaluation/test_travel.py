"""A worker that outlives a command never grades by a family's earlier rules."""

import pytest

import fewest
from fewest.loading import registry
from fewest.loading.travel import with_families

FILE = """
import fewest
class Steps:
    start = 0
    def __init__(self, size: int = 1): pass
    def moves(self, n): return [("up", n + 1)]
    def is_goal(self, n): return n == {}
family = fewest.Family("travelling", Steps)
"""


def cost(_):
    return fewest.solve({"name": "travelling"}).cost


def test_an_edited_file_is_loaded_again_and_a_different_copy_is_not_used(tmp_path):
    path, jobs = tmp_path / "steps.py", []
    for goal in (2, 3):
        path.write_text(FILE.format(goal))
        fewest.load(path)
        jobs.append(with_families(cost))
    path.write_text(FILE.format(2))
    assert jobs[0](None) == 2
    with pytest.raises(fewest.InputError, match="travelling"):
        jobs[1](None)
    assert jobs[0](None) == 2
    path.write_text(FILE.format(3))
    assert jobs[1](None) == 3
    registry.forget("travelling")
