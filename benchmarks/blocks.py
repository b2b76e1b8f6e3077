"""Blocks world, beside a planner and at its largest."""

import shlex
from importlib.util import find_spec
from pathlib import Path

from measure import FEWEST, PYTHON, Row, Timing, once, race

_DOMAIN = """(define (domain blocks) (:requirements :strips) (:predicates (clear ?x) (on ?x ?y) (differ ?x ?y))
  (:action move :parameters (?block ?from ?to)
    :precondition (and (differ ?block ?to) (on ?block ?from) (clear ?block) (clear ?to))
    :effect (and (clear ?from) (on ?block ?to) (not (on ?block ?from)) (not (clear ?to)))))"""


def _names(count):
    return [f"b{number}" for number in range(count)]


def reversed_tower(count):
    return [_names(count), [], []], [_names(count)[::-1], [], []]


def interleaved(count):
    """An even number of blocks, halved over two stacks, that must end alternating on the first, top blocks lowest."""
    first, second = _names(count)[: count // 2], _names(count)[count // 2 :]
    tower = [block for pair in zip(first, second, strict=True) for block in pair]
    return [first, second, []], [tower[::-1], [], []]


def _solve(ends):
    start, goal = (shlex.quote("/".join(map(" ".join, end))) for end in ends)
    return f"{FEWEST} solve blocks --start {start} --goal {goal} --count"


def _facts(stacks):
    for number, stack in enumerate(stacks):
        pile = [f"floor{number}", *stack]
        yield from (f"(on {block} {below})" for below, block in zip(pile, stack, strict=False))
        yield f"(clear {pile[-1]})"


def _planner(ends):
    """Fast Downward's A* with LM-cut. A stack's floor is an object that never moves."""
    start, goal = ends
    blocks = [block for stack in start for block in stack]
    things = blocks + [f"floor{number}" for number in range(len(start))]
    differ = [f"(differ {block} {other})" for block in blocks for other in things if other != block]
    Path("domain.pddl").write_text(_DOMAIN)
    Path("problem.pddl").write_text(
        f"(define (problem stacks) (:domain blocks) (:objects {' '.join(things)}) "
        f"(:init {' '.join([*differ, *_facts(start)])}) (:goal (and {' '.join(_facts(goal))})))"
    )
    driver = Path(find_spec("up_fast_downward").origin).with_name("downward") / "fast-downward.py"
    return f"{PYTHON} {shlex.quote(str(driver))} domain.pddl problem.pddl --search 'astar(lmcut())'"


def blocks():
    for job, ends, goal in (
        ("a tower of 7 reversed", reversed_tower(7), "≤ 1/10"),
        ("a tower of 8 reversed (10 times the positions)", reversed_tower(8), ""),
        ("10 interleaved", interleaved(10), "≤ 1/10"),
    ):
        [ours], theirs = race(_solve(ends), rounds=3), once(_planner(ends))
        assert f"Plan length: {ours.output.strip()} step" in theirs.output
        yield Row(f"blocks, {job}", ours, "Fast Downward, A* with LM-cut", theirs, goal)
    [ours] = race(_solve(reversed_tower(9)), rounds=3)
    yield Row("blocks, a tower of 9 reversed", ours, "five seconds", Timing(5), "< 1")


def largest_blocks():
    """For each kind of puzzle, the most blocks on three stacks that are solved in a minute."""
    for kind, make, count, step in (("a tower reversed", reversed_tower, 10, 1), ("interleaved", interleaved, 16, 2)):
        best = None
        while True:
            timing = once(f"{_solve(make(count))} --timeout 60 2>/dev/null", statuses=(0, 3))
            if not timing.output.strip().isdigit():
                break
            job = f"largest blocks, {kind}: {count} blocks, {int(timing.output)} moves"
            best = Row(job, timing, "one minute", Timing(60))
            count += step
        if best:
            yield best
