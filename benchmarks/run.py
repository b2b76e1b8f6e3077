"""Runs the named groups of benchmarks, or the usual ones, and puts their rows in the table of docs/speed.md."""

import compileall
import contextlib
import os
import platform
import re
import sys
import tempfile
from pathlib import Path
from time import perf_counter

import jobs
from measure import HERE

HEAD = "| Job | Time, s | Peak, MB | Peer | Peer's time, s | Time ÷ peer's | Goal | Limit |\n|" + " --- |" * 8


def line(row):
    ratio = row.ours.seconds / row.theirs.seconds
    cells = [
        row.job,
        f"{row.ours.seconds:.3g}",
        f"{row.ours.megabytes:.0f}" if row.ours.megabytes else "",
        row.peer,
        f"{row.theirs.seconds:.3g}",
        f"**{ratio:.2f}**" if ratio > 0.4 else f"**1/{1 / ratio:.3g}**",
        row.goal,
        row.limit,
    ]
    return f"| {' | '.join(cells)} |"


def machine():
    info = Path("/proc/cpuinfo")
    found = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    processor = found[1] if found else platform.machine()
    return f"Measured on {os.cpu_count()} cores ({processor}), {platform.system()}, Python {platform.python_version()}."


def job_of(row):
    """What comes after a colon is a result, such as the size that was reached."""
    return row.removeprefix("| ").split(" | ")[0].split(": ")[0]


def merged(old, new):
    """A row takes the place of the one for the same job. A new job's row follows the one measured before it."""
    rows, place = list(old), len(old)
    for row in new:
        known = list(map(job_of, rows))
        if job_of(row) in known:
            place = known.index(job_of(row))
            del rows[place]
        rows.insert(place, row)
        place += 1
    return rows


def update_page(lines, keep=lambda job: True):
    page = HERE.parent / "docs" / "speed.md"
    before, old, after = re.split(r"(?s)(<!-- table -->.*<!-- end -->)", page.read_text(encoding="utf-8"))
    kept = [row for row in old.partition(HEAD)[2].splitlines()[1:-1] if keep(job_of(row))]
    table = "\n".join(["<!-- table -->", machine(), "", HEAD, *merged(kept, lines), "<!-- end -->"])
    page.write_text(before + table + after, encoding="utf-8")


def main(names):
    by_name = {group.__name__: group for group in (*jobs.USUAL, *jobs.ON_REQUEST)}
    if unknown := set(names) - by_name.keys():
        raise SystemExit(f"no benchmark is called {', '.join(unknown)}; there are: {', '.join(by_name)}")
    compileall.compile_dir(HERE.parent / "src", quiet=1)  # as installing does
    lines = []
    print(HEAD)
    for group in [by_name[name] for name in names] or jobs.USUAL:
        began = perf_counter()
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            for row in group():
                lines.append(line(row))
                print(lines[-1], flush=True)
                update_page(lines)  # so that a run which is cut short loses nothing
        print(f"{group.__name__} took {perf_counter() - began:.0f} s", file=sys.stderr)
    if not names:  # every usual job now has a new row, so the rows of jobs that are gone can be dropped
        measured = set(map(job_of, lines))
        update_page(lines, keep=lambda job: job in measured or job.startswith("largest"))


if __name__ == "__main__":
    main(sys.argv[1:])
