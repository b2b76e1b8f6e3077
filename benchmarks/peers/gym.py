"""Fewest and reasoning-gym in one process, on the same work. Prints the time of each, from cold, as JSON.

gym.py grade LEAST_DISCS MOST_DISCS TASKS      gym.py generate LEAST_DISCS MOST_DISCS TASKS
"""

import gc
import json
import sys
from time import perf_counter

import reasoning_gym

import fewest

job, (least, most, size) = sys.argv[1], map(int, sys.argv[2:])
shape = {"min_disks": least, "max_disks": most, "size": size, "seed": 1}

if job == "grade":
    dataset = reasoning_gym.create_dataset("tower_of_hanoi", **shape)
    entries = list(dataset)
    names = {"discs": "num_disks", "pegs": "num_pegs", "start": "start_peg", "goal": "target_peg"}
    puzzles = [{"name": "hanoi"} | {ours: e["metadata"][theirs] for ours, theirs in names.items()} for e in entries]
    rows = [{"puzzle": puzzle, "response": e["answer"]} for puzzle, e in zip(puzzles, entries, strict=True)]
    jobs = {
        "fewest": lambda: sum(row["score"] for row in fewest.grade(rows)),
        "peer": lambda: sum(dataset.score_answer(entry["answer"], entry) for entry in entries),
    }
else:
    dataset = reasoning_gym.create_dataset("tower_of_hanoi", max_pegs=3, **shape)
    jobs = {
        "fewest": lambda: len(list(fewest.generate("hanoi", size, 1, discs=range(least, most + 1)))),
        "peer": lambda: len(list(dataset)),
    }

times = {}
for name, work in jobs.items():
    gc.collect()  # so that neither pays for a collection that the imports or the other have made due
    began = perf_counter()
    assert work() == size
    times[name] = perf_counter() - began
print(json.dumps(times))
