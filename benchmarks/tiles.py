"""Sliding tiles: beside a planner, and the longest solution on 4 by 4 that is proved least in a minute."""

from measure import FEWEST, Row, Timing, once, race
from peers import tiles_planner

HARDEST_EIGHT = "8 6 7/2 5 4/3 0 1"
FIFTEEN = "9 1 6 4/5 12 2 3/0 14 11 15/7 13 10 8"
# Boards in the order of their solutions' lengths, and last one of the hardest there are.
LONG = (
    "6 15 11 0/8 3 7 9/10 2 1 5/13 4 12 14",
    "7 0 13 10/12 15 5 11/8 6 2 14/3 4 1 9",
    "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1",
)


def _solve(board):
    return f"{FEWEST} solve tiles --start '{board}' --count"


def tiles():
    for shape, board, goal in (("3 by 3", HARDEST_EIGHT, "0.5 s"), ("4 by 4", FIFTEEN, "≤ 1/10")):
        [ours], theirs = race(_solve(board), rounds=3), once(tiles_planner.command(board))
        moves = ours.output.strip()
        assert f"Plan length: {moves} step" in theirs.output
        yield Row(f"`solve tiles`, {shape}, {moves} moves", ours, "Fast Downward, A* with LM-cut", theirs, goal)
    [longer] = race(_solve(LONG[0]), rounds=2)
    yield Row(f"`solve tiles`, 4 by 4, {longer.output.strip()} moves", longer, f"Fewest on {moves} moves", ours)


def largest_tiles():
    best = None
    for board in LONG:
        timing = once(f"{_solve(board)} --timeout 60 2>/dev/null", statuses=(0, 3))
        if not timing.output.strip().isdigit():
            break
        job = f"largest search, tiles, 4 by 4: {timing.output.strip()} moves"
        best = Row(job, timing, "one minute", Timing(60), "45 moves")
    if best:
        yield best
