import json

import pytest
from support import EXAMPLES, run

import fewest


class Counting:
    """Reach 10 by adding 1 for a cost of 1, or doubling for 3."""

    start = 1

    def moves(self, n):
        return [("add", n + 1), ("double", 2 * n, 3)]

    def is_goal(self, n):
        return n == 10


def test_a_plain_object_is_a_puzzle_with_costs():
    solution = fewest.solve(Counting(), ways=True)
    assert (solution.cost, solution.ways, list(solution.moves)) == (7, 1, ["add"] * 4 + ["double"])
    assert fewest.check(Counting(), "1. Add\n2. add, add, add\nthen\n- DOUBLE.").verdict == "optimal"
    assert fewest.verify(fewest.prove(Counting())).valid


def test_checking_the_jugs():
    jugs = fewest.load(EXAMPLES / "water_jugs.py")
    assert fewest.check(jugs, "fill large\nfill the sink").at == 2
    assert fewest.check(jugs, "Here goes:\nFill large\nPour large into small.").verdict == "unfinished"


ENDLESS = (
    "start = 0\ndef moves(n):\n    yield 'up', n + 1\n    yield 'far', n + 10**6\ndef is_goal(n):\n    return n < 0\n"
)


@pytest.mark.parametrize("limit", [("--timeout", 1), ("--max-memory", 20)])
def test_an_infinite_puzzle_ends_unknown_with_a_bound(tmp_path, limit):
    (tmp_path / "endless.py").write_text(ENDLESS)
    done = run("solve", tmp_path / "endless.py", *limit, "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["status"], result["cost"], result["lower_bound"] > 0) == (3, "unknown", None, True)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (ENDLESS.replace("n + 1", "n // 0"), r"mine.py, line 3: ZeroDivisionError"),
        (ENDLESS.replace("n < 0", "m"), r"mine.py, line 6: NameError"),
        (ENDLESS.replace("def is_goal(n):", "def is_goal(n)"), r"mine.py, line 5: SyntaxError"),
        (ENDLESS.replace("start = 0", "import sys; sys.exit(4)"), r"mine.py, line 1: SystemExit"),
        (ENDLESS.replace("start = 0", "start = [0]"), "hashable"),
        (ENDLESS.replace("start = 0", ""), "lacks start"),
        (ENDLESS.replace("'up', ", ""), r"must give \(move, next state\)"),
        (ENDLESS.replace("far", "up"), "name each move differently"),
    ],
)
def test_faults_point_at_the_users_line(tmp_path, source, message):
    (tmp_path / "mine.py").write_text(source)
    with pytest.raises(fewest.InputError, match=message):
        fewest.solve(fewest.load(tmp_path / "mine.py"), timeout=5)


def test_strategies_in_python():
    assert fewest.solve({"name": "wolf-goat-cabbage"}, strategy=EXAMPLES / "never_go_back.py").optimal is True
    river = fewest.River(3, 3)
    assert "loops" in fewest.solve(river, strategy=lambda puzzle, state: [0, 1]).reason
    assert "stuck" in fewest.solve(river, strategy=lambda puzzle, state: None).reason
    assert "loops" in fewest.solve(river, strategy=lambda puzzle: iter(lambda: (0, 1), None)).reason
    assert fewest.solve(river, strategy=lambda puzzle: [(0, 2), (2, 0)]).at == 2
