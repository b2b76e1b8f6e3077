"""Plants faults in a copy of the source, one at a time, and reports any that the tests miss.

python tests/planting.py [PATH...]

With paths, such as `reading/` or `families/tiles/`, it plants only the faults in those parts of the source.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from planted_faults import FAULTS
from support import ROOT

SOURCE = ROOT / "src" / "fewest"
MOST_SECONDS = 600  # a fault may make a search endless, and the tests have then not passed


def tests_pass(tests, source):
    command = [sys.executable, "-m", "pytest", "-qx", "-p", "no:cacheprovider", *tests.split()]
    environment = os.environ | {"PYTHONPATH": str(source.parent)}
    try:
        done = subprocess.run(command, cwd=ROOT / "tests", env=environment, capture_output=True, timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired:
        return False
    assert done.returncode in (0, 1), done.stdout
    return done.returncode == 0


@cache
def pass_without_a_fault(tests):
    return tests_pass(tests, SOURCE)


def outcome(tests, name, old, new):
    text = (SOURCE / name).read_text(encoding="utf-8")
    if text.count(old) != 1:
        return "out of date"
    if not pass_without_a_fault(tests):
        return "the tests fail anyway"
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copytree(SOURCE, Path(folder, "fewest"))
        (copy / name).write_text(text.replace(old, new), encoding="utf-8")
        return "missed" if tests_pass(tests, copy) else "caught"


if __name__ == "__main__":
    chosen = [fault for fault in FAULTS if fault[1].startswith(tuple(sys.argv[1:]) or "")]
    left = 0
    for tests, name, old, new in chosen:
        result = outcome(tests, name, old, new)
        left += result != "caught"
        print(f"{result}: {name}: {old!r} -> {new!r}", flush=True)
    sys.exit(f"{left} of {len(chosen)} faults were not caught" if left else 0)
