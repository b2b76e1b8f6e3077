"""A wrong argument is InputError at run time, and an error to a type checker."""

import inspect
import os
from collections.abc import Iterator
from contextlib import suppress

import pytest

import fewest

ONE = fewest.Hanoi(1)
GOOD = {
    "Couples": {"couples": 1},
    "Family": {"name": "mine", "rules": lambda: ONE},
    "Game": {"puzzle": ONE},
    "Hanoi": {"discs": 1},
    "Raid": {"squad": 1, "inner": [1], "outer": [1]},
    "River": {"missionaries": 1, "cannibals": 1},
    "check": {"puzzle": ONE, "answer": "1 3"},
    "generate": {"name": "river", "count": 1},
    "grade": {"rows": []},
    "load": {"path": "family"},
    "play": {"puzzle": ONE, "lines": []},
    "prove": {"puzzle": ONE},
    "refute": {"problem": "boj-1607", "program": lambda text: 0},
    "register": {"family": None},
    "reward": {"completions": [""], "puzzle": [ONE]},
    "sequence": {"name": "hanoi", "discs": range(1, 3)},
    "show": {"puzzle": ONE},
    "solve": {"puzzle": ONE},
    "verify": {"certificate": fewest.prove(ONE)},
}


@pytest.mark.parametrize("name", GOOD)
def test_a_wrong_argument_is_an_input_error(name):
    function, refused = getattr(fewest, name), 0
    named = [one.name for one in inspect.signature(function).parameters.values() if one.kind is not one.VAR_KEYWORD]
    for parameter in {*named, *GOOD[name]}:
        for wrong in (-3.5, object(), [[]], b"x", {1: 2}):
            refused += 1
            with suppress(fewest.InputError):
                result = function(**GOOD[name] | {parameter: wrong})
                list(result) if isinstance(result, Iterator) else None
                refused -= 1
    assert refused >= 5


@pytest.mark.slow
def test_a_type_checker_sees_a_wrong_argument():
    api = pytest.importorskip("mypy.api")
    good = "import fewest\nfewest.solve(fewest.Hanoi(3))\nfewest.check({'name': 'family'}, 'x')\n"
    options = ["--cache-dir", os.devnull, "--follow-imports", "silent", "--no-site-packages", "--config-file", ""]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MYPYPATH", fewest.__path__[0].removesuffix("fewest"))
        report = api.run([*options, "-c", good + "fewest.solve(3.5)\nfewest.generate(3)\n"])[0]
    assert [line.split(":")[1] for line in report.splitlines() if "error:" in line] == ["4", "5"]
