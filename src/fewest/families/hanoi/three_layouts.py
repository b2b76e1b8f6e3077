"""Three pegs with any arcs, between any two positions.

A shortest solution never takes its largest disc back to a peg that it has left, so that disc goes straight or by way
of the third peg. Either choice leaves three kinds of smaller task: gather the smaller discs into a tower, shift that
tower, and spread it out. Working up from the smallest disc solves each once. For towers this is the recursion of
Sapir, "The Tower of Hanoi with forbidden moves" (2004).
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from itertools import permutations

from fewest.model.moves import Deferred, Joined, Listed, Moves

PEGS = (1, 2, 3)
Route = Moves | None  # None: there is no way
ByPeg = Mapping[int, Route]
Arc = tuple[int, int]

_STRIDE = 100  # discs between the heights whose counts are kept


class Routes:
    """`best` is a shortest solution, or None if there is none. It takes a fixed number of steps for each disc.

    `tied` says that two ways of some smaller task were equally short. Unless so, `best` is the only shortest solution.
    """

    def __init__(self, exits: Mapping[int, Sequence[int]], start: Sequence[int], goal: Sequence[int]) -> None:
        self._exits = exits
        self.tied = False
        self.best: Route = Listed()
        gather: ByPeg = dict.fromkeys(PEGS, Listed())  # from the start to a tower on each peg
        spread = gather  # from a tower on each peg to the goal
        self._shift: Mapping[int, ByPeg] = dict.fromkeys(PEGS, gather)  # from a tower to a tower
        for disc, (source, target) in enumerate(zip(start, goal, strict=True), 1):
            shift = self._shift
            into = {b: {a: shift[a][b] for a in PEGS} for b in PEGS}  # the same shifts, by where they end
            if source != target:
                self.best = self._carry(disc, source, target, gather, spread)
            gather = {b: self._carry(disc, source, b, gather, into[b]) if b != source else gather[b] for b in PEGS}
            spread = {a: self._carry(disc, a, target, shift[a], spread) if a != target else spread[a] for a in PEGS}
            self._shift = {
                a: {b: self._carry(disc, a, b, shift[a], into[b]) if a != b else shift[a][a] for b in PEGS}
                for a in PEGS
            }

    def _carry(self, disc: int, source: int, target: int, before: ByPeg, after: ByPeg) -> Route:
        """Move `disc`, given the ways in which the smaller discs get to a tower, and on from one."""
        third = 6 - source - target
        straight = [before[third], self._move(disc, source, target), after[third]]
        by_the_third = [
            before[target],
            self._move(disc, source, third),
            self._shift[target][source],
            self._move(disc, third, target),
            after[source],
        ]
        open_plans = [Joined(part for part in plan if part) for plan in (straight, by_the_third) if None not in plan]
        if len(open_plans) == 2 and open_plans[0].length == open_plans[1].length:
            self.tied = True
        return min(open_plans, key=lambda plan: plan.length, default=None)

    def _move(self, disc: int, source: int, target: int) -> Route:
        return Listed([(disc, source, target)]) if target in self._exits[source] else None


def tower(exits: Mapping[int, Sequence[int]], discs: int, source: int, target: int) -> Route:
    """The best of `Routes` for a whole tower. It is only counted until its moves are wanted."""
    arcs = frozenset((a, b) for a in PEGS for b in exits[a])
    length = _shift_counts(arcs, discs).get((source, target))
    return None if length is None else Deferred(length, partial(_tower_moves, exits, discs, source, target))


def _tower_moves(exits: Mapping[int, Sequence[int]], discs: int, source: int, target: int) -> Moves:
    return Routes(exits, [source] * discs, [target] * discs).best or Listed()


@lru_cache(maxsize=256)
def _shift_counts(arcs: frozenset[Arc], discs: int) -> Mapping[Arc, int]:
    """The fewest moves that shift a tower, for each two pegs between which it can be done.

    It goes on from a height that is kept, so that a sequence of tall towers does not start each from one disc.
    """
    if not discs:
        return dict.fromkeys(permutations(PEGS, 2), 0)
    kept = (discs - 1) // _STRIDE * _STRIDE
    counts = _shift_counts(arcs, kept)
    for _ in range(discs - kept):
        counts = _one_taller(arcs, counts)
    return counts


def _one_taller(arcs: frozenset[Arc], smaller: Mapping[Arc, int]) -> dict[Arc, int]:
    counts = {}
    for a, b, c in permutations(PEGS):
        plans = []
        if (a, b) in arcs and (a, c) in smaller and (c, b) in smaller:
            plans.append(smaller[a, c] + 1 + smaller[c, b])
        if (a, c) in arcs and (c, b) in arcs and (a, b) in smaller and (b, a) in smaller:
            plans.append(2 * smaller[a, b] + smaller[b, a] + 2)
        if plans:
            counts[a, b] = min(plans)
    return counts
