"""Chooses the exact method for a Hanoi puzzle."""

from collections.abc import Iterator
from dataclasses import replace
from operator import xor
from typing import NamedTuple

from fewest.families.hanoi import three_pegs
from fewest.families.hanoi.rules import Hanoi, State
from fewest.families.hanoi.three_layouts import Routes, tower
from fewest.families.hanoi.towers import Tower
from fewest.model.moves import Listed, Moves
from fewest.model.results import Solution, impossible, solved
from fewest.search import solver

_WORD = 64  # discs, up to which arithmetic on a peg takes constant time
_PLAIN_POSITIONS = 1100  # up to here, plain search ends before NumPy has loaded
_QUICK_POSITIONS = 2_000_000  # up to here, search turns a presumed count into a proved one at once


class HanoiSolver(solver.Solver[Hanoi]):
    def formula(self, state: State) -> Solution | None:
        puzzle = self.puzzle
        if state == puzzle.final:
            return solved(puzzle, Listed(), "rules")
        if puzzle.unrestricted and isinstance(puzzle.goal, int) and puzzle.tower_peg(state):
            return self._tower(state, puzzle.goal)
        start, goal = self._differing(state)
        if puzzle.pegs == 3 and puzzle.unrestricted:
            return solved(puzzle, three_pegs.shortest(start, goal), "three-pegs")
        if stranded := stranded_disc(puzzle, state):
            disc, source, target = stranded
            reason = f"no arcs lead from peg {source} to peg {target}, where disc {disc} must go"
            return impossible(puzzle, "rules", reason)
        if puzzle.pegs > 3:
            return None
        if len(set(start)) == len(set(goal)) == 1:
            moves = tower(puzzle.exits, len(start), start[0], goal[0])
        else:
            moves = Routes(puzzle.exits, start, goal).best
        if moves is None:
            reason = f"the arcs do not let the smaller discs clear a way for disc {len(start)} and then reach the goal"
            return impossible(puzzle, "three-pegs", reason)
        return solved(puzzle, moves, "three-pegs")

    def _tower(self, state: State, target: int) -> Solution:
        """A whole tower with every arc. The count is proved least for three or four pegs, or a peg for each disc."""
        puzzle, source = self.puzzle, self.puzzle.tower_peg(state) or 1
        spare = tuple(peg for peg in puzzle.exits if peg not in (source, target))
        moves = Tower(puzzle.discs, source, target, spare)
        solution = solved(puzzle, moves, "three-pegs" if puzzle.pegs == 3 else "frame-stewart")
        if puzzle.pegs <= 4 or puzzle.discs < puzzle.pegs:
            return solution
        if not more_positions_than(puzzle, _QUICK_POSITIONS):
            searched = self.best(state, search=True)
            if searched.status == "solved":
                return searched
        reason = "this is the Frame-Stewart count, which for five or more pegs is presumed least, not proved"
        return replace(solution, optimal=None, reason=reason)

    def _differing(self, state: State) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Start and goal without the largest discs that are in place, which no shortest solution moves."""
        discs = max(map(xor, state, self.puzzle.final)).bit_length()
        return self.puzzle.position(state)[:discs], self.puzzle.position(self.puzzle.final)[:discs]

    def search(self, state: State) -> Solution:
        start, goal = self._differing(state)
        # With three pegs and a layout, a frontier holds only a few positions, and arrays would gain nothing.
        narrow = self.puzzle.pegs == 3 and not self.puzzle.unrestricted
        if start and not narrow and more_positions_than(self.puzzle, _PLAIN_POSITIONS):
            from fewest.families.hanoi import packing

            if len(start) < 64 and (found := packing.search(self.puzzle, start, goal, self.budget)):
                return found
        return super().search(state)

    def distance(self, state: State) -> int | None:
        """Towards a tower on three pegs, a misplaced disc d costs 2^(d - 1) and sends the smaller to the third peg."""
        puzzle, peg = self.puzzle, self.puzzle.goal
        if puzzle.pegs != 3 or not puzzle.unrestricted or not isinstance(peg, int) or puzzle.discs > _WORD:
            return None
        total, undecided = 0, (1 << puzzle.discs) - 1
        while misplaced := undecided & ~state[peg - 1]:
            disc = 1 << misplaced.bit_length() - 1
            at = 1 if state[0] & disc else 2 if state[1] & disc else 3
            total, undecided, peg = total + disc, disc - 1, 6 - at - peg
        return total

    def estimate(self, state: State) -> int:
        """A disc off its goal moves at least once. One on its goal peg moves twice if a larger one must come or go."""
        total = 0
        for here, wanted in zip(state, self.puzzle.final, strict=True):
            smaller_than_misplaced = (1 << (here ^ wanted).bit_length()) - 1
            total += (here & ~wanted).bit_count() + 2 * (here & wanted & smaller_than_misplaced).bit_count()
        return total

    def _all_by_formula(self, best: Solution) -> list[Moves] | None:
        """Every shortest solution, or None if only search can tell."""
        puzzle = self.puzzle
        if puzzle.pegs > 3:
            return None
        if puzzle.unrestricted:
            routes = three_pegs.routes(*self._differing(puzzle.initial))
            return [route for route in routes if route.length == best.cost]
        return None if Routes(puzzle.exits, *self._differing(puzzle.initial)).tied else [best.moves]

    def ways(self, best: Solution) -> int:
        known = self._all_by_formula(best)
        return super().ways(best) if known is None else len(known)

    def every(self, best: Solution) -> Iterator[Moves]:
        known = self._all_by_formula(best)
        return super().every(best) if known is None else iter(known)


def more_positions_than(puzzle: Hanoi, count: int) -> bool:
    """Whether pegs^discs exceeds `count`. The exponent is capped, since a million discs would make it slow."""
    positions: int = puzzle.pegs ** min(puzzle.discs, count.bit_length())
    return positions > count


class Stranded(NamedTuple):
    disc: int
    source: int
    target: int


def stranded_disc(puzzle: Hanoi, state: State) -> Stranded | None:
    """A disc that could not reach its goal even if it were the only one."""
    for source, discs in enumerate(state, 1):
        if not discs:
            continue
        reachable = _reachable_pegs(puzzle, source)
        for target, wanted in enumerate(puzzle.final, 1):
            if discs & wanted and target not in reachable:
                return Stranded((discs & wanted).bit_length(), source, target)
    return None


def _reachable_pegs(puzzle: Hanoi, source: int) -> set[int]:
    reached, unexplored = {source}, [source]
    while unexplored and len(reached) < puzzle.pegs:
        fresh = set(puzzle.exits[unexplored.pop()]) - reached
        reached |= fresh
        unexplored += fresh
    return reached
