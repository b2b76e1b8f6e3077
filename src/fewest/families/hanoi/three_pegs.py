"""Three pegs with every arc, between any two positions, in time linear in the number of discs.

Discs larger than the largest one that differs stay put. That one goes straight to its goal or by way of the third
peg, and before each of its moves all smaller discs must stand on the peg that it does not use.

The pegs' numbers add up to 6, so `6 - a - b` is the peg that is neither a nor b.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache

from fewest.families.hanoi.towers import Tower
from fewest.model.moves import Joined, Listed, Moves

_SMALL = 10  # up to this disc, a step is listed once and shared by every solution
_SHARED = 6  # the same for a whole gathering of up to this many discs


class Gather(Moves):
    """The one shortest way from `position` to a tower on `peg`; with `backwards`, from the tower to the position."""

    def __init__(self, position: Sequence[int], peg: int, backwards: bool = False) -> None:
        self._backwards = backwards
        self._misplaced: list[tuple[int, int, int, bool]] = []  # the arguments of `_step`, largest disc first
        # A misplaced disc d costs its own move and a shift of the smaller ones, 2^(d - 1) in all. So the length is
        # read off as binary digits, which takes linear time where adding the powers would take quadratic time.
        bits, disc = "0", len(position)
        for at in reversed(position):
            if at == peg:
                bits += "0"
            else:
                bits += "1"
                self._misplaced.append((disc, at, peg, backwards))
                peg = 6 - at - peg
            disc -= 1
        self._length = int(bits, 2)

    @property
    def length(self) -> int:
        return self._length

    def parts(self) -> Iterable[Moves]:
        steps = self._misplaced if self._backwards else reversed(self._misplaced)
        return (_small_step(step) if step[0] <= _SMALL else _step(*step) for step in steps)


def _step(disc: int, at: int, peg: int, backwards: bool) -> Moves:
    """Move one disc to `peg` and the tower of the smaller ones onto it, or undo that."""
    if backwards:
        return Joined([Tower(disc - 1, peg, 6 - at - peg, (at,)), Listed([(disc, peg, at)])])
    return Joined([Listed([(disc, at, peg)]), Tower(disc - 1, 6 - at - peg, peg, (at,))])


@cache
def _small_step(step: tuple[int, int, int, bool]) -> Listed:
    return Listed(_step(*step))


def _gather(position: tuple[int, ...], peg: int, backwards: bool = False) -> Moves:
    if len(position) <= _SHARED:
        return _short_gather(position, peg, backwards)
    return Gather(position, peg, backwards)


@cache
def _short_gather(position: tuple[int, ...], peg: int, backwards: bool) -> Listed:
    """The moves of `Gather`, made from those of the smaller discs, which are remembered too."""
    if not position:
        return Listed()
    smaller, at = position[:-1], position[-1]
    if at == peg:
        return _short_gather(smaller, peg, backwards)
    clearing = _short_gather(smaller, 6 - at - peg, backwards).items
    step = _small_step((len(position), at, peg, backwards)).items
    return Listed(step + clearing if backwards else clearing + step)


@lru_cache(maxsize=256)
def _move(disc: int, source: int, target: int) -> Moves:
    return Listed([(disc, source, target)])


def _tower(discs: int, source: int, target: int) -> Moves:
    if discs <= _SHARED:
        return _short_gather((source,) * discs, target, False)
    return Tower(discs, source, target, (6 - source - target,))


def routes(start: tuple[int, ...], goal: tuple[int, ...]) -> Iterator[Moves]:
    """The only candidates for a shortest solution: the largest disc that differs moves once, or twice."""
    disc = len(start)
    while disc and start[disc - 1] == goal[disc - 1]:
        disc -= 1
    if not disc:
        yield Listed()
        return
    source, target = start[disc - 1], goal[disc - 1]
    third = 6 - source - target
    start, goal = start[: disc - 1], goal[: disc - 1]  # only the smaller discs from here on
    before, after = _gather(start, third), _gather(goal, third, backwards=True)
    yield Joined([before, _move(disc, source, target), after], before.length + 1 + after.length)
    before, after = _gather(start, target), _gather(goal, source, backwards=True)
    between = _move(disc, source, third), _tower(disc - 1, target, source), _move(disc, third, target)
    yield Joined([before, *between, after], before.length + (1 << (disc - 1)) + 1 + after.length)


def shortest(start: tuple[int, ...], goal: tuple[int, ...]) -> Moves:
    """A shortest solution. `start` and `goal` give a peg for each disc, and must differ in the largest."""
    candidates = routes(start, goal)
    once = next(candidates)
    least_for_twice = (1 << (len(start) - 1)) + 1  # its two moves, and a shift of the whole smaller tower between
    if once.length <= least_for_twice:
        return once
    twice = next(candidates)
    return once if once.length <= twice.length else twice
